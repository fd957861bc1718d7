#include "text/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/hash.h"

namespace wordkin {

namespace fs = std::filesystem;

struct OutputFile::State {
  ~State() {
    if (!partial.empty()) unlink(partial.c_str());
    if (descriptor >= 0) close(descriptor);
  }

  absl::Status Error() const { return absl::ErrnoToStatus(errno, name); }

  std::string name;
  fs::path target;
  fs::path partial;  // Empty unless it is ours to rename or remove.
  int descriptor = -1;
};

absl::StatusOr<OutputFile> OutputFile::Open(const fs::path& path) {
  OutputFile file;
  State& state = *(file.state_ = std::make_shared<State>());
  state.name = path.empty() ? "cannot write the results" : path.string();
  struct stat old{};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (path.empty() || (exists && !S_ISREG(old.st_mode))) {
    state.descriptor = path.empty() ? dup(STDOUT_FILENO) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (state.descriptor < 0) return state.Error();
    return file;
  }
  std::error_code error;
  state.target = fs::weakly_canonical(fs::current_path() / path, error);
  if (!error) fs::create_directories(state.target.parent_path(), error);
  if (error) return absl::ErrnoToStatus(error.value(), state.name);
  const std::string name = state.target.filename();
  const fs::path partial =
      state.target.parent_path() /
      absl::StrCat(".wordkin-", absl::Hex(Hash(std::string_view(name))), ".partial");
  state.descriptor = open(partial.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
  if (state.descriptor < 0) return state.Error();
  // Before the lock is ours, another writer may have renamed the file that we opened.
  if ((flock(state.descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
      !fs::equivalent(partial, absl::StrCat("/proc/self/fd/", state.descriptor), error)) {
    return absl::AbortedError(absl::StrCat(state.name, ": another process is writing it"));
  }
  state.partial = partial;
  if (ftruncate(state.descriptor, 0) != 0) return state.Error();
  if (exists) fchmod(state.descriptor, old.st_mode & 0777);
  return file;
}

absl::Status OutputFile::Write(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(state_->descriptor, bytes.data(), bytes.size());
    if (count < 0) return state_->Error();
    bytes.remove_prefix(count);
  }
  return absl::OkStatus();
}

absl::Status OutputFile::Commit(absl::FunctionRef<absl::Status()> last_check) {
  State& state = *state_;
  if (state.partial.empty()) return absl::OkStatus();
  if (fsync(state.descriptor) != 0) return state.Error();
  ABSL_RETURN_IF_ERROR(last_check());
  if (rename(state.partial.c_str(), state.target.c_str()) != 0) return state.Error();
  state.partial.clear();
  return absl::OkStatus();
}

}  // namespace wordkin
