// Results go to standard output, everything else to standard error.
#include <cerrno>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "cli/commands.h"

namespace wordkin {

void Say(std::string_view message) { absl::FPrintF(stderr, "wordkin: %s\n", message); }

Exit Report(const absl::Status& status, Exit exit) {
  if (status.ok()) return kDone;
  Say(status.message());
  return absl::IsUnavailable(status) ? kBadUsage : exit;
}

absl::Status Print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return absl::OkStatus();
  }
  return absl::ErrnoToStatus(errno, "cannot write the results");
}

}  // namespace wordkin
