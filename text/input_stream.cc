#include "text/input_stream.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

#include "absl/status/status_macros.h"
#include "text/file.h"
#include "text/read_log.h"

namespace wordkin {
namespace {

constexpr size_t kBufferSize = size_t{1} << 18;

absl::Status CutShort(std::string_view name) {
  return At(name, absl::DataLossError("the compressed data is cut short"));
}

}  // namespace

absl::StatusOr<std::unique_ptr<InputStream>> InputStream::Open(const std::filesystem::path& path) {
  const std::string name = path.empty() ? "<stdin>" : path.string();
  const int descriptor =
      path.empty() ? dup(STDIN_FILENO) : open(name.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, name);
  LogRead(path);
  auto stream = std::make_unique<InputStream>(name, descriptor);
  while (!stream->ended_ && Codec::IsUndecided(stream->unread_)) {
    ABSL_RETURN_IF_ERROR(stream->Fill());
  }
  stream->codec_ = Codec::Decoder(stream->unread_);
  if (stream->ended_ && !SplitCompression(path).second.empty()) return CutShort(name);
  return stream;
}

InputStream::~InputStream() { close(descriptor_); }

absl::Status InputStream::Fill() {
  const size_t kept = unread_.size();  // Only at the start, where it is at the front already.
  buffer_.resize(kBufferSize);
  const ssize_t count = read(descriptor_, &buffer_[kept], kBufferSize - kept);
  if (count < 0) return absl::ErrnoToStatus(errno, name_);
  unread_ = std::string_view(buffer_).substr(0, kept + count);
  bytes_read_ += count;
  ended_ = count == 0;
  return absl::OkStatus();
}

absl::StatusOr<bool> InputStream::Read(std::string& text) {
  const size_t before = text.size();
  while (text.size() == before) {
    if (unread_.empty() && !ended_) {
      ABSL_RETURN_IF_ERROR(Fill());
    }
    if (!codec_) return text.append(std::exchange(unread_, {})).size() > before;
    text.resize(before + kBufferSize);
    std::span<char> room = std::span(text).subspan(before);
    ABSL_ASSIGN_OR_RETURN(const bool whole, At(name_, codec_->Step(unread_, room, ended_)));
    text.resize(text.size() - room.size());
    if (text.size() == before && ended_ && unread_.empty()) {
      if (whole) return false;
      return CutShort(name_);
    }
  }
  return true;
}

}  // namespace wordkin
