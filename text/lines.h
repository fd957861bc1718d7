// Text as people save it: with or without a byte order mark, and with any line ending.
#pragma once

#include <string_view>

#include "absl/status/status.h"

namespace wordkin {

// In bytes, of a line in a grammar, a word list or a gold file.
inline constexpr size_t kMaxLineSize = size_t{1} << 20;

absl::Status CheckLineSize(std::string_view line);

// Takes the start of a text. Any other encoding shows as invalid UTF-8, at its first letter past
// ASCII.
absl::Status CheckNotUtf16(std::string_view text);

std::string_view StripByteOrderMark(std::string_view text);

// Removes the first line and its ending (LF, CRLF or CR) from `text`, and returns the line.
std::string_view TakeLine(std::string_view& text);

// How many bytes at the start of the text are lines whose endings are complete.
size_t WholeLines(std::string_view text);

}  // namespace wordkin
