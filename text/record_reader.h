// Reads whatever records of a text have arrived, so that a file goes in large batches and a program
// that writes one line and waits gets its answer.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "text/input_stream.h"

namespace wordkin {

class RecordReader {
 public:
  struct Batch {
    std::string text;  // Empty at the end.
    bool cut = false;  // It is only the start of a record that is past the limit.
  };

  // An empty path is standard input.
  static absl::StatusOr<RecordReader> Open(const std::filesystem::path& path);

  // The unread text, once it is `enough` or has ended. It lasts until the next call.
  absl::StatusOr<std::string_view> Peek(absl::FunctionRef<bool(std::string_view)> enough);
  void Skip(size_t bytes) { unread_.erase(0, bytes); }
  // Waits for at least one record. `whole` says how many bytes at the start of a text are records.
  absl::StatusOr<Batch> Next(absl::FunctionRef<size_t(std::string_view)> whole, size_t limit);

  const InputStream& stream() const { return *stream_; }
  bool at_end() const { return !more_ && unread_.empty(); }

 private:
  std::unique_ptr<InputStream> stream_;
  std::string unread_;
  bool more_ = true;
};

}  // namespace wordkin
