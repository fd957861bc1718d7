#include "text/lines.h"

#include <algorithm>

#include "absl/strings/strip.h"

namespace wordkin {

absl::Status CheckLineSize(std::string_view line) {
  return line.size() <= kMaxLineSize ? absl::OkStatus()
                                     : absl::InvalidArgumentError("the line is longer than 1 MB");
}

absl::Status CheckNotUtf16(std::string_view text) {
  // Without a byte order mark, ASCII has a zero in every other byte.
  const bool zeros = text.size() >= 4 && (text[0] == 0) != (text[1] == 0) &&
                     (text[0] == 0) == (text[2] == 0) && (text[1] == 0) == (text[3] == 0);
  if (!zeros && !text.starts_with("\xFF\xFE") && !text.starts_with("\xFE\xFF"))
    return absl::OkStatus();
  return absl::InvalidArgumentError("this is UTF-16; save the text as UTF-8");
}

std::string_view StripByteOrderMark(std::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

std::string_view TakeLine(std::string_view& text) {
  // In windows, so that a file with only one kind of ending is not searched to its end each time.
  constexpr size_t kWindow = 256;
  size_t size = 0;
  for (size_t found = kWindow; found == kWindow; size += found) {
    const std::string_view window = text.substr(size, kWindow);
    const std::string_view before = window.substr(0, window.find('\n'));
    found = std::min(before.find('\r'), before.size());
  }
  const std::string_view line = text.substr(0, size);
  text.remove_prefix(line.size());
  absl::ConsumePrefix(&text, "\r");
  absl::ConsumePrefix(&text, "\n");
  return line;
}

size_t WholeLines(std::string_view text) {
  if (text.ends_with('\r')) text.remove_suffix(1);  // A line feed may yet follow.
  return text.find_last_of("\r\n") + 1;
}

}  // namespace wordkin
