#include "tools/cli/outputs.h"

#include <unistd.h>

#include <csignal>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/codec.h"
#include "text/file.h"
#include "text/read_log.h"
#include "tools/cli/console.h"

namespace wordkin {
namespace {

// A mapped file that is cut short or rewritten causes these. The thread that gets one was reading
// that file, so it holds none of the locks that the calls here take.
void OnBadAccess(int number) {
  if (const absl::Status status = CheckMappedFiles(); !status.ok()) {
    OutputFile::AbandonAll();
    _exit(Report(status));
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void GuardOutputs() {
  StartReadLog();
  for (const int number : {SIGBUS, SIGSEGV}) std::signal(number, OnBadAccess);
  std::signal(SIGXFSZ, SIG_IGN);  // A file over its size limit is then an error like any other.
}

absl::Status CheckOutput(const std::filesystem::path& path) {
  if (!WasRead(path.empty() ? "/dev/stdout" : path)) return Codec::CheckExtension(path);
  return absl::UnavailableError(absl::StrCat(
      "writing ", path.empty() ? "standard output" : path.string(), " would overwrite an input"));
}

absl::StatusOr<OutputFile> OpenOutput(const std::filesystem::path& path) {
  ABSL_RETURN_IF_ERROR(CheckOutput(path));
  return OutputFile::Open(path);
}

absl::Status WriteOutput(const std::filesystem::path& path, std::string_view bytes) {
  ABSL_RETURN_IF_ERROR(CheckOutput(path));
  return WriteFile(path, bytes);
}

absl::Status WriteOutputs(const std::filesystem::path& folder, const FileSet& files) {
  for (const auto& [path, bytes] : files) ABSL_RETURN_IF_ERROR(CheckOutput(path));
  return WriteFileSet(folder, files);
}

absl::Status Print(std::string_view text) { return WriteOutput({}, text); }

}  // namespace wordkin
