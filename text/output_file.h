// Files that appear whole or not at all. Every output is written here. Errors name its path.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wordkin {

class OutputFile {
 public:
  // Creates missing folders, follows links, and compresses as the extension says. An empty path is
  // standard output; that, any other open descriptor, a pipe and a device are written as the bytes
  // come.
  static absl::StatusOr<OutputFile> Open(const std::filesystem::path& path);

  absl::Status Write(std::string_view bytes);
  // Until then the bytes are in a hidden file beside it. If a killed process leaves that behind,
  // the next one to write the same file takes it over.
  // `last_check` runs just before the file appears, while other writers of it are locked out.
  absl::Status Commit(absl::FunctionRef<absl::Status()> last_check = absl::OkStatus);

  // Commit in two steps, for text/file_set.h. After the first, all bytes are on the disk. After the
  // second, the hidden file outlasts this object, and waits for CommitHidden.
  absl::Status Flush();
  void KeepHidden();
  // Does nothing if no hidden file waits.
  static absl::Status CommitHidden(const std::filesystem::path& path);

  // Removes the hidden files of all outputs, for a process that is about to die.
  static void AbandonAll();

 private:
  struct State;

  std::shared_ptr<State> state_;
};

// The name of every hidden file of ours starts so.
inline constexpr std::string_view kHiddenPrefix = ".wordkin-";

}  // namespace wordkin
