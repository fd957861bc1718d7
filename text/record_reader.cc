#include "text/record_reader.h"

#include <utility>

#include "absl/status/status_macros.h"
#include "text/file.h"
#include "text/lines.h"

namespace wordkin {
namespace {

// A longer record is searched for its end only each time that it has doubled.
constexpr size_t kShortRecord = size_t{1} << 16;

}  // namespace

absl::StatusOr<RecordReader> RecordReader::Open(const std::filesystem::path& path) {
  RecordReader reader;
  ABSL_ASSIGN_OR_RETURN(reader.stream_, InputStream::Open(path));
  ABSL_ASSIGN_OR_RETURN(const std::string_view start, reader.Peek([](std::string_view text) {
    return text.size() >= 4 || text.ends_with('\n') || text.ends_with('\r');
  }));
  ABSL_RETURN_IF_ERROR(At(reader.stream_->name() + ":1", CheckNotUtf16(start)));
  return reader;
}

absl::StatusOr<std::string_view> RecordReader::Peek(
    absl::FunctionRef<bool(std::string_view)> enough) {
  while (more_ && !enough(unread_)) {
    ABSL_ASSIGN_OR_RETURN(more_, stream_->Read(unread_));
  }
  return unread_;
}

absl::StatusOr<RecordReader::Batch> RecordReader::Next(
    absl::FunctionRef<size_t(std::string_view)> whole, size_t limit) {
  size_t size = 0;
  size_t searched = 0;
  ABSL_RETURN_IF_ERROR(Peek([&](std::string_view text) {
                         if (text.size() < kShortRecord || text.size() >= 2 * searched ||
                             text.size() > limit) {
                           size = whole(text);
                           searched = text.size();
                         }
                         return size > 0 || text.size() > limit;
                       }).status());
  if (size == 0) size = whole(unread_);
  const bool cut = size == 0 && unread_.size() > limit;
  if (size == 0) size = unread_.size();
  std::string text = std::exchange(unread_, unread_.substr(size));
  text.resize(size);
  return Batch{std::move(text), cut};
}

}  // namespace wordkin
