#include "cli/input.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>

#include "absl/cleanup/cleanup.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "cli/line_reader.h"
#include "text/file.h"

namespace wordkin {

absl::Status Input::Read(absl::FunctionRef<absl::Status(std::span<const std::string_view>)> take) {
  const auto hand_over = [&](std::vector<std::string_view> lines) {
    // Spreadsheets leave such cells.
    for (std::string_view& line : lines) line = line.substr(0, line.find_last_not_of('\t') + 1);
    absl::Status status = take(lines);
    lines_before_ += lines.size();
    return status;
  };
  if (!flags_.words.empty()) {
    source_ = "word ";
    return hand_over({flags_.words.begin(), flags_.words.end()});
  }
  const std::string name = flags_.file.empty() ? "<stdin>" : flags_.file.string();
  source_ = name + ":";
  const int descriptor = flags_.file.empty() ? dup(STDIN_FILENO) : open(name.c_str(), O_RDONLY);
  if (descriptor < 0) return absl::ErrnoToStatus(errno, name);
  const absl::Cleanup closer = [descriptor] { close(descriptor); };
  LineReader reader(descriptor);
  for (bool more = true; more;) {
    ABSL_ASSIGN_OR_RETURN(std::vector<std::string_view> lines, At(name, reader.Read()));
    more = !lines.empty();
    ABSL_RETURN_IF_ERROR(hand_over(std::move(lines)));
  }
  return absl::OkStatus();
}

void Input::Reject(size_t index, const absl::Status& status) {
  failed_ = true;
  Report(At(absl::StrCat(source_, lines_before_ + index + 1), status));
}

Exit Input::Finish(const absl::Status& status) const {
  const Exit exit = Report(status);
  return failed_ ? kBadData : exit;
}

}  // namespace wordkin
