// Reads whatever lines have arrived, so that a file goes in large batches and a program that writes
// one word and waits gets its answer.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wordkin {

struct LineText {
  // Spreadsheets leave them at the end of a line.
  void DropEmptyCells() {
    for (std::string_view& line : lines) {
      while (line.ends_with('\t')) line.remove_suffix(1);
    }
  }

  std::string text;
  std::vector<std::string_view> lines;
};

using LineBatch = std::shared_ptr<LineText>;

class LineReader {
 public:
  explicit LineReader(int descriptor) : descriptor_(descriptor) {}

  // Waits for at least one line; none means the end. A line far too long for a word is cut short,
  // but stays too long.
  absl::StatusOr<LineBatch> Read();

 private:
  int descriptor_;
  std::string buffer_;
  size_t used_ = 0;
  bool first_line_ = true;
  bool after_return_ = false;  // The last line ended in CR, which an LF may yet follow.
  bool ended_ = false;
};

}  // namespace wordkin
