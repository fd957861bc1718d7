#include "text/output_file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <mutex>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "text/codec.h"
#include "text/hash.h"
#include "text/read_log.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

constexpr size_t kBufferSize = size_t{1} << 18;
constexpr int kMaxLinks = 40;  // As in Linux.

// The hidden files that are being written.
std::mutex unfinished_mutex;
std::set<const fs::path*> unfinished;

// The number, if this is a name such as /dev/fd/3; otherwise negative.
int DescriptorOf(const fs::path& path) {
  std::error_code absent;
  int number = -1;
  const bool named = absl::SimpleAtoi(path.filename().string(), &number) &&
                     fs::equivalent(path.parent_path(), "/proc/self/fd", absent);
  return named ? number : -1;
}

// Also through a link that leads to no file yet, but not past an open descriptor.
fs::path FollowLinks(fs::path path) {
  std::error_code error;
  for (int i = 0; i < kMaxLinks && DescriptorOf(path) < 0 && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return fs::absolute(path, error);
}

fs::path HiddenBeside(const fs::path& target) {
  const std::string name = target.filename();
  return target.parent_path() /
         absl::StrCat(kHiddenPrefix, absl::Hex(Hash(std::string_view(name))), ".partial");
}

}  // namespace

struct OutputFile::State {
  ~State() {
    if (!hidden.empty()) unlink(hidden.c_str());
    SetHidden({});
    if (descriptor >= 0) close(descriptor);
  }

  absl::Status Error() const { return absl::ErrnoToStatus(errno, name); }

  void SetHidden(const fs::path& path) {
    const std::scoped_lock lock(unfinished_mutex);
    hidden = path;
    path.empty() ? void(unfinished.erase(&hidden)) : void(unfinished.insert(&hidden));
  }

  absl::Status OpenHidden() {
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (error) return absl::ErrnoToStatus(error.value(), name);
    const fs::path path = HiddenBeside(target);
    descriptor = open(path.c_str(), O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) return Error();
    // Before the lock is ours, another writer may have renamed the file that we opened.
    if ((flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) ||
        !fs::equivalent(path, absl::StrCat("/proc/self/fd/", descriptor), error)) {
      return absl::AbortedError(absl::StrCat(name, ": another process is writing it"));
    }
    SetHidden(path);
    return ftruncate(descriptor, 0) == 0 ? absl::OkStatus() : Error();
  }

  absl::Status WriteRaw(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = write(descriptor, bytes.data(), bytes.size());
      if (count < 0) return Error();
      bytes.remove_prefix(count);
    }
    return absl::OkStatus();
  }

  absl::Status Put(std::string_view bytes, bool last) {
    ABSL_RETURN_IF_ERROR(CheckMappedFiles());
    if (!codec) return WriteRaw(bytes);
    buffer.resize(kBufferSize);
    for (bool whole = false; last ? !whole : !bytes.empty();) {
      std::span<char> room = buffer;
      ABSL_ASSIGN_OR_RETURN(whole, codec->Step(bytes, room, last));
      ABSL_RETURN_IF_ERROR(WriteRaw({buffer.data(), room.data()}));
    }
    return absl::OkStatus();
  }

  std::string name;
  fs::path target;
  fs::path hidden;  // Empty unless it is ours to rename or remove.
  int descriptor = -1;
  std::unique_ptr<Codec> codec;
  std::string buffer;
};

absl::StatusOr<OutputFile> OutputFile::Open(const fs::path& path) {
  OutputFile file;
  State& state = *(file.state_ = std::make_shared<State>());
  state.name = path.empty() ? "cannot write the results" : path.string();
  ABSL_RETURN_IF_ERROR(Codec::CheckExtension(path));
  state.codec = Codec::Encoder(path);
  if (!path.empty()) state.target = FollowLinks(path);
  const int opened = path.empty() ? STDOUT_FILENO : DescriptorOf(state.target);
  struct stat old{};
  const bool exists = opened < 0 && lstat(state.target.c_str(), &old) == 0;
  if (opened >= 0 || (exists && !S_ISREG(old.st_mode))) {
    state.descriptor = opened >= 0 ? dup(opened) : open(path.c_str(), O_WRONLY | O_CLOEXEC);
    if (state.descriptor < 0) return state.Error();
    return file;
  }
  // A rename would get past the file's own permissions.
  if (exists && ((old.st_mode & 0222) == 0 || access(path.c_str(), W_OK) != 0)) {
    return absl::PermissionDeniedError(absl::StrCat(state.name, ": the file is read-only"));
  }
  ABSL_RETURN_IF_ERROR(state.OpenHidden());
  if (exists) fchmod(state.descriptor, old.st_mode & 0777);
  return file;
}

absl::Status OutputFile::Write(std::string_view bytes) { return state_->Put(bytes, false); }

absl::Status OutputFile::Flush() {
  ABSL_RETURN_IF_ERROR(state_->Put("", /*last=*/true));
  return state_->hidden.empty() || fsync(state_->descriptor) == 0 ? absl::OkStatus()
                                                                  : state_->Error();
}

absl::Status OutputFile::Commit(absl::FunctionRef<absl::Status()> last_check) {
  State& state = *state_;
  ABSL_RETURN_IF_ERROR(Flush());
  if (state.hidden.empty()) return absl::OkStatus();
  ABSL_RETURN_IF_ERROR(last_check());
  if (rename(state.hidden.c_str(), state.target.c_str()) != 0) return state.Error();
  state.SetHidden({});
  return absl::OkStatus();
}

void OutputFile::KeepHidden() { state_->SetHidden({}); }

absl::Status OutputFile::CommitHidden(const fs::path& path) {
  const fs::path target = FollowLinks(path);
  if (rename(HiddenBeside(target).c_str(), target.c_str()) == 0 || errno == ENOENT)
    return absl::OkStatus();
  return absl::ErrnoToStatus(errno, path.string());
}

void OutputFile::AbandonAll() {
  const std::scoped_lock lock(unfinished_mutex);
  for (const fs::path* path : unfinished) unlink(path->c_str());
}

}  // namespace wordkin
