// The words of a command: its arguments, or else the lines of a file or of standard input.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "tools/cli/console.h"

namespace wordkin {

// Lines that arrived together.
struct LineText {
  std::string text;
  std::vector<std::string_view> lines;
};

using LineBatch = std::shared_ptr<LineText>;

// What some lines give.
struct Printout {
  std::string text;
  std::vector<std::pair<size_t, absl::Status>> rejected;  // By the index of the line.
};

class Input {
 public:
  using Lines = std::span<const std::string_view>;

  // Without words it reads `file`, and refuses to if that is `output`. An empty path is a standard
  // stream.
  explicit Input(std::span<const std::string> words, std::filesystem::path file = {},
                 std::filesystem::path output = {})
      : words_(words), file_(std::move(file)), output_(std::move(output)) {}

  // Hands over lines as they arrive, without empty cells at their end. Stops if `take` fails.
  absl::Status Read(absl::FunctionRef<absl::Status(Lines)> take);

  // Reports that this line of the current ones is bad. The others are still answered.
  void Reject(size_t index, const absl::Status& status);

  struct Plan {
    size_t lines = SIZE_MAX;  // The most in one call.
    int threads = 1;          // 0 means one for each core.
    bool verbatim = false;    // Lines keep their empty cells.
  };

  // Hands over lines from several threads at once, and prints the printouts in order. `process`
  // returns how many of its lines it has dealt with, at least one; it gets the others again.
  absl::Status Transform(const Plan& plan, absl::FunctionRef<size_t(Lines, Printout&)> process);

  // Reports `status`, which is that of the whole command.
  Exit Finish(const absl::Status& status) const;

 private:
  // Calls `use` with a function that returns the next lines, or none at the end.
  using Source = absl::FunctionRef<absl::StatusOr<LineBatch>()>;
  absl::Status Open(bool verbatim, absl::FunctionRef<absl::Status(Source)> use);

  std::span<const std::string> words_;
  std::filesystem::path file_;
  std::filesystem::path output_;
  std::string source_;
  size_t lines_before_ = 0;
  bool failed_ = false;
};

}  // namespace wordkin
