// A file that appears whole or not at all. Errors name its path.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wordkin {

class OutputFile {
 public:
  // Creates missing folders. An empty path is standard output; that, a pipe and a device are
  // written as the bytes come.
  static absl::StatusOr<OutputFile> Open(const std::filesystem::path& path);

  absl::Status Write(std::string_view bytes);
  // Until then the bytes are in a hidden file beside it. If a killed process leaves that behind,
  // the next one to write the same file takes it over.
  // `last_check` runs just before the file appears, while other writers of it are locked out.
  absl::Status Commit(absl::FunctionRef<absl::Status()> last_check = absl::OkStatus);

 private:
  struct State;

  std::shared_ptr<State> state_;
};

}  // namespace wordkin
