#include "corpus/stream.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "absl/status/status_macros.h"
#include "text/file.h"

namespace wordkin {
namespace {

constexpr size_t kBufferSize = size_t{1} << 18;

absl::Status CutShort(std::string_view name) {
  return At(name, absl::DataLossError("the compressed data is cut short"));
}

}  // namespace

std::pair<std::filesystem::path, std::string_view> SplitCompression(
    const std::filesystem::path& path) {
  for (const Codec::Kind& kind : Codec::kKinds) {
    if (path.extension() == kind.extension)
      return {path.parent_path() / path.stem(), kind.extension};
  }
  return {path, ""};
}

absl::StatusOr<std::unique_ptr<InputStream>> InputStream::Open(const std::filesystem::path& path) {
  const std::string name = path.empty() ? "<stdin>" : path.string();
  const int descriptor =
      path.empty() ? dup(STDIN_FILENO) : open(name.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, name);
  auto stream = std::make_unique<InputStream>(name, descriptor);
  const auto may_be_magic = [&](const Codec::Kind& kind) {
    return kind.magic.starts_with(stream->unread_);
  };
  while (!stream->ended_ && std::ranges::any_of(Codec::kKinds, may_be_magic)) {
    ABSL_RETURN_IF_ERROR(stream->Fill());
  }
  for (const Codec::Kind& kind : Codec::kKinds) {
    if (stream->unread_.starts_with(kind.magic)) stream->codec_ = kind.make(/*compresses=*/false);
  }
  if (!stream->codec_ && stream->ended_ && !SplitCompression(path).second.empty()) {
    return CutShort(name);
  }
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

absl::StatusOr<OutputStream> OutputStream::Open(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Open(path));
  OutputStream stream(std::move(file));
  for (const Codec::Kind& kind : Codec::kKinds) {
    if (path.extension() == kind.extension) stream.codec_ = kind.make(/*compresses=*/true);
  }
  return stream;
}

absl::Status OutputStream::Put(std::string_view text, bool last) {
  if (!codec_) return file_.Write(text);
  buffer_.resize(kBufferSize);
  for (bool whole = false; last ? !whole : !text.empty();) {
    std::span<char> room = buffer_;
    ABSL_ASSIGN_OR_RETURN(whole, codec_->Step(text, room, last));
    ABSL_RETURN_IF_ERROR(file_.Write({buffer_.data(), room.data()}));
  }
  return absl::OkStatus();
}

absl::Status OutputStream::Close() {
  ABSL_RETURN_IF_ERROR(Put("", /*last=*/true));
  return file_.Commit();
}

}  // namespace wordkin
