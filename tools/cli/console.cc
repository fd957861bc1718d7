#include "tools/cli/console.h"

#include <unistd.h>

#include <cstdio>
#include <mutex>
#include <set>

#include "absl/strings/str_format.h"
#include "text/notes.h"

namespace wordkin {

void Say(std::string_view message) { absl::FPrintF(stderr, "wordkin: %s\n", message); }

Exit Report(const absl::Status& status, Exit exit) {
  if (status.ok()) return kDone;
  Say(status.message());
  return absl::IsUnavailable(status) ? kBadUsage : exit;
}

void SayNotes() {
  ListenToNotes([terminal = isatty(STDERR_FILENO) != 0](Note kind, std::string_view message) {
    static std::mutex mutex;
    static std::set<std::string, std::less<>> said;
    const std::scoped_lock lock(mutex);
    if ((kind == Note::kCaution || terminal) && said.emplace(message).second) Say(message);
  });
}

}  // namespace wordkin
