#include "text/read_log.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <list>
#include <mutex>
#include <optional>
#include <set>

#include "absl/strings/str_cat.h"

namespace wordkin {
namespace {

using Identity = std::pair<dev_t, ino_t>;
using Version = std::tuple<off_t, time_t, std::int64_t>;

struct Mapped {
  int descriptor;
  std::string name;
  Version version;
};

struct Log {
  std::mutex mutex;
  std::set<Identity> read;
  std::list<Mapped> mapped;
};

Log* log = nullptr;

std::optional<Identity> IdentityOf(const std::filesystem::path& path) {
  struct stat info{};
  if (stat(path.c_str(), &info) != 0 || !S_ISREG(info.st_mode)) return std::nullopt;
  return Identity(info.st_dev, info.st_ino);
}

Version VersionOf(int descriptor) {
  struct stat info{};
  fstat(descriptor, &info);
  return {info.st_size, info.st_mtim.tv_sec, info.st_mtim.tv_nsec};
}

}  // namespace

void StartReadLog() { log = new Log; }  // It outlasts every file.
bool IsReadLogStarted() { return log != nullptr; }

void LogRead(const std::filesystem::path& path) {
  if (log == nullptr) return;
  const std::optional<Identity> identity = IdentityOf(path.empty() ? "/dev/stdin" : path);
  const std::scoped_lock lock(log->mutex);
  if (identity) log->read.insert(*identity);
}

bool WasRead(const std::filesystem::path& path) {
  if (log == nullptr) return false;
  const std::optional<Identity> identity = IdentityOf(path);
  const std::scoped_lock lock(log->mutex);
  return identity && log->read.contains(*identity);
}

std::shared_ptr<void> WatchMapped(int descriptor, const std::string& name) {
  if (log == nullptr) return nullptr;
  const std::scoped_lock lock(log->mutex);
  log->mapped.push_front({fcntl(descriptor, F_DUPFD_CLOEXEC, 0), name, VersionOf(descriptor)});
  return {log, [entry = log->mapped.begin()](void*) {
            const std::scoped_lock lock(log->mutex);
            close(entry->descriptor);
            log->mapped.erase(entry);
          }};
}

absl::Status CheckMappedFiles() {
  if (log == nullptr) return absl::OkStatus();
  const std::scoped_lock lock(log->mutex);
  for (const auto& [descriptor, name, version] : log->mapped) {
    if (VersionOf(descriptor) == version) continue;
    return absl::DataLossError(absl::StrCat(
        name, ": the file was changed while it was in use; replace it with mv, and not with cp"));
  }
  return absl::OkStatus();
}

}  // namespace wordkin
