#include "cli/line_reader.h"

#include <unistd.h>

#include <cerrno>
#include <utility>

#include "text/table.h"

namespace wordkin {
namespace {

constexpr size_t kReadSize = size_t{1} << 18;
constexpr size_t kMaxLine = size_t{1} << 14;

}  // namespace

absl::StatusOr<LineBatch> LineReader::Read() {
  buffer_.erase(0, std::exchange(used_, 0));
  while (used_ == 0 && !ended_) {
    const size_t kept = std::min(buffer_.size(), kMaxLine);
    buffer_.resize(kept + kReadSize);
    const ssize_t count = read(descriptor_, &buffer_[kept], kReadSize);
    if (count < 0) return absl::ErrnoToStatus(errno, "cannot read the input");
    buffer_.resize(kept + count);
    if (std::exchange(after_return_, false) && buffer_.starts_with('\n')) buffer_.erase(0, 1);
    ended_ = count == 0;
    used_ = ended_ ? buffer_.size() : buffer_.find_last_of("\r\n") + 1;
  }
  auto batch = std::make_shared<LineText>(buffer_.substr(0, used_));
  std::string_view text = batch->text;
  after_return_ = used_ == buffer_.size() && text.ends_with('\r');
  if (std::exchange(first_line_, false)) text = StripByteOrderMark(text);
  while (!text.empty()) batch->lines.push_back(TakeLine(text));
  return batch;
}

}  // namespace wordkin
