#include "text/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/output_file.h"

namespace wordkin {
namespace {

// A process may have only so many mappings.
constexpr size_t kMaxStriped = size_t{1} << 28;

}  // namespace

absl::StatusOr<MappedFile> MappedFile::Open(const std::filesystem::path& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, path.string());
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  struct stat info{};
  if (fstat(descriptor, &info) != 0) return absl::ErrnoToStatus(errno, path.string());
  if (!S_ISREG(info.st_mode)) {
    return absl::InvalidArgumentError(absl::StrCat(path.string(), ": not a regular file"));
  }
  MappedFile file;
  file.size_ = info.st_size;
  if (file.size_ == 0) return file;
  void* data = mmap(nullptr, file.size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (data == MAP_FAILED) return absl::ErrnoToStatus(errno, path.string());
  file.data_.reset(static_cast<const char*>(data),
                   [data, size = file.size_](const char*) { munmap(data, size); });
  return file;
}

void MappedFile::Evict(std::string_view part) const {
  const size_t offset = part.data() - data_.get();
  const size_t begin = offset - offset % sysconf(_SC_PAGESIZE);
  char* const data = const_cast<char*>(data_.get());
  const size_t end = offset + part.size();
  madvise(data + begin, end - begin, MADV_DONTNEED);
  // Linux caches a file in pieces of up to 2 MB, and one read maps a whole piece unless the mapping
  // is divided. Any advice that differs from stripe to stripe divides it.
  constexpr size_t kStripe = size_t{1} << 18;
  if (size_ > kMaxStriped) return;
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
    const absl::StatusOr<MappedFile> now = MappedFile::Open(path);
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
