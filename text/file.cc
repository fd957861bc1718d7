#include "text/file.h"

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <map>
#include <mutex>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/input_stream.h"
#include "text/lines.h"
#include "text/output_file.h"
#include "text/read_log.h"

namespace wordkin {
namespace {

// A process may have only so many mappings.
constexpr size_t kMaxStriped = size_t{1} << 28;
// Of a pipe or a compressed file, whose size shows only as it is read.
constexpr size_t kMaxUnpacked = size_t{1} << 30;

}  // namespace

absl::StatusOr<WholeFile> WholeFile::Read(const std::filesystem::path& path) {
  if (path.empty()) return absl::NotFoundError("the name of a file is empty");
  ABSL_ASSIGN_OR_RETURN(const auto stream, InputStream::Open(path));
  struct stat info{};
  if (fstat(stream->descriptor(), &info) != 0) return absl::ErrnoToStatus(errno, path.string());
  const size_t size = S_ISREG(info.st_mode) && !stream->is_compressed() ? info.st_size : 0;
  WholeFile file;
  file.mapped_ = size > 0 && IsReadLogStarted();
  if (file.mapped_) {
    void* data = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, stream->descriptor(), 0);
    if (data == MAP_FAILED) return absl::ErrnoToStatus(errno, path.string());
    file.owner_.reset(data, [size, watch = WatchMapped(stream->descriptor(), path)](void* start) {
      munmap(start, size);
    });
    file.bytes_ = {static_cast<const char*>(data), size};
    return file;
  }
  const auto bytes = std::make_shared<std::string>();
  bytes->reserve(size);
  for (bool more = true; more;) {
    ABSL_ASSIGN_OR_RETURN(more, stream->Read(*bytes));
    if (bytes->size() < std::max(size + 1, kMaxUnpacked)) continue;
    return absl::ResourceExhaustedError(
        absl::StrCat(path.string(),
                     ": a pipe or a compressed file may hold 1 GB here; give it as a plain file"));
  }
  file.owner_ = bytes;
  file.bytes_ = *bytes;
  return file;
}

absl::StatusOr<WholeFile> WholeFile::Open(const std::filesystem::path& path) {
  if (std::error_code absent; !IsReadLogStarted() || !std::filesystem::is_fifo(path, absent))
    return Read(path);
  static std::mutex mutex;
  static std::map<std::filesystem::path, absl::StatusOr<WholeFile>> pipes;
  const std::scoped_lock lock(mutex);
  if (!pipes.contains(path)) pipes.emplace(path, Read(path));
  return pipes.at(path);
}

absl::StatusOr<WholeFile> WholeFile::OpenText(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(WholeFile file, Open(path));
  ABSL_RETURN_IF_ERROR(At(path.string() + ":1", CheckNotUtf16(file.bytes())));
  return file;
}

void WholeFile::Evict(std::string_view part) const {
  if (!mapped_) return;
  const size_t offset = part.data() - bytes_.data();
  const size_t begin = offset - offset % sysconf(_SC_PAGESIZE);
  char* const data = const_cast<char*>(bytes_.data());
  const size_t end = offset + part.size();
  madvise(data + begin, end - begin, MADV_DONTNEED);
  // Linux caches a file in pieces of up to 2 MB, and one read maps a whole piece unless the mapping
  // is divided. Any advice that differs from stripe to stripe divides it.
  constexpr size_t kStripe = size_t{1} << 18;
  if (bytes_.size() > kMaxStriped) return;
  for (size_t at = begin - begin % (2 * kStripe); at + kStripe <= end; at += 2 * kStripe) {
    madvise(data + at, kStripe, MADV_DONTDUMP);
  }
}

absl::Status WriteFile(const std::filesystem::path& path, std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Open(path));
  ABSL_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit();
}

absl::Status ReplaceFile(const std::filesystem::path& path, std::string_view old,
                         std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(OutputFile file, OutputFile::Open(path));
  ABSL_RETURN_IF_ERROR(file.Write(bytes));
  return file.Commit([&] {
    const absl::StatusOr<WholeFile> now = WholeFile::Open(path);
    if ((now.ok() ? now->bytes() : "") == old) return absl::OkStatus();
    return absl::AbortedError(
        absl::StrCat(path.string(), ": it was changed elsewhere, and was left as it is"));
  });
}

absl::Status At(std::string_view place, const absl::Status& status) {
  if (status.ok()) return status;
  return {status.code(), absl::StrCat(place, ": ", status.message())};
}

}  // namespace wordkin
