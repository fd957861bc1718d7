#include "text/file_set.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "text/file.h"
#include "text/output_file.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

fs::path ListIn(const fs::path& folder) { return folder / absl::StrCat(kHiddenPrefix, "change"); }

// A folder that is absent has nothing to guard.
std::shared_ptr<void> Lock(const fs::path& folder, int kind) {
  const int descriptor = open((folder / ".").c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return nullptr;
  flock(descriptor, kind);
  return {nullptr, [descriptor](void*) { close(descriptor); }};
}

// Several readers may do this at once. Returns whether there was a change to finish.
absl::StatusOr<bool> Finish(const fs::path& folder) {
  std::error_code error;
  if (!fs::is_regular_file(ListIn(folder), error)) return false;
  const absl::StatusOr<WholeFile> list = WholeFile::Open(ListIn(folder));
  if (absl::IsNotFound(list.status())) return true;
  ABSL_RETURN_IF_ERROR(list.status());
  for (const std::string_view name : absl::StrSplit(list->bytes(), '\0', absl::SkipEmpty())) {
    ABSL_RETURN_IF_ERROR(OutputFile::CommitHidden(folder / name));
  }
  fs::remove(ListIn(folder), error);
  return true;
}

absl::Status Write(const fs::path& folder, const FileSet& files) {
  std::vector<OutputFile> outputs;
  std::string list;
  for (const auto& [path, bytes] : files) {
    ABSL_ASSIGN_OR_RETURN(outputs.emplace_back(), OutputFile::Open(path));
    ABSL_RETURN_IF_ERROR(outputs.back().Write(bytes));
    ABSL_RETURN_IF_ERROR(outputs.back().Flush());
    (list += fs::proximate(fs::absolute(path).parent_path(), folder) / path.filename()) += '\0';
  }
  ABSL_RETURN_IF_ERROR(WriteFile(ListIn(folder), list));
  for (OutputFile& output : outputs) output.KeepHidden();
  return Finish(folder).status();
}

// Runs `change` with the folder to itself, and tells it whether an earlier one was just finished.
absl::Status Change(const fs::path& folder, absl::FunctionRef<absl::Status(bool resumed)> change) {
  std::error_code error;
  const bool created = fs::create_directories(folder, error);
  if (error) return absl::ErrnoToStatus(error.value(), folder.string());
  const std::shared_ptr<void> lock = Lock(folder, LOCK_EX);
  ABSL_ASSIGN_OR_RETURN(const bool resumed, Finish(folder));
  absl::Status status = change(resumed);
  if (created && !status.ok()) fs::remove(folder, error);
  return status;
}

absl::Status InTheWay(const fs::path& path) {
  return absl::AlreadyExistsError(
      absl::StrCat(path.string(), " is there already; name another folder"));
}

}  // namespace

absl::Status WriteFileSet(const fs::path& folder, const FileSet& files) {
  return Change(folder, [&](bool) { return Write(folder, files); });
}

absl::Status CreateFileSet(const fs::path& folder, const FileSet& files, bool alone) {
  const auto is_written = [](const auto& file) {
    const absl::StatusOr<WholeFile> old = WholeFile::Open(file.first);
    return old.ok() && old->bytes() == file.second;
  };
  return Change(folder, [&](bool resumed) {
    if (resumed && std::ranges::all_of(files, is_written)) return absl::OkStatus();
    for (const fs::path& path : fs::directory_iterator(folder)) {
      if (alone && !path.filename().string().starts_with(kHiddenPrefix)) return InTheWay(folder);
      if (files.contains(path)) return InTheWay(path);
    }
    return Write(folder, files);
  });
}

absl::StatusOr<std::shared_ptr<void>> HoldFileSet(const fs::path& folder) {
  std::shared_ptr<void> lock = Lock(folder, LOCK_SH);
  ABSL_RETURN_IF_ERROR(Finish(folder).status());
  return lock;
}

}  // namespace wordkin
