#include "fst/hunspell_list.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "fst/pos.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"

namespace wordkin {
namespace {

// The first line has about the number of words, and perhaps a comment. 0 for any other.
size_t StatedSize(std::string_view line) {
  size_t size = 0;
  return absl::SimpleAtoi(line.substr(0, line.find('#')), &size) ? size : 0;
}

// Flags follow a slash, and fields such as po:noun a space. A comment is indented or has a #.
std::string WordOf(std::string_view line) {
  size_t end = line.starts_with('#') ? 0 : line.find_first_of("/\t");
  while (end > 0 && end < line.size() && line[end - 1] == '\\')
    end = line.find_first_of("/\t", end + 1);
  line = line.substr(0, end);
  if (const size_t colon = line.find(':');
      colon != std::string_view::npos && colon > 2 && line[colon - 3] == ' ') {
    line = line.substr(0, colon - 3);
  }
  return absl::StrReplaceAll(absl::StripAsciiWhitespace(line), {{"\\/", "/"}});
}

}  // namespace

bool IsHunspell(std::string_view text, std::span<const std::string_view> sample) {
  if (sample.size() < 2) return false;
  const auto has_flags = [](std::string_view line) {
    const size_t slash = line.find('/');
    return slash != std::string_view::npos && !ParsePosCell(line.substr(slash + 1)).ok() &&
           std::ranges::any_of(line.substr(slash + 1),
                               [](char byte) { return !absl::ascii_islower(byte); });
  };
  const auto has_columns = [](std::string_view line) {
    return line.find_first_of(" \t") != std::string_view::npos;
  };
  const bool flagged = 4 * std::ranges::count_if(sample, has_flags) > std::ssize(sample);
  const size_t size = StatedSize(sample[0]);
  if (size == 0) return flagged && std::ranges::none_of(sample, has_columns);
  const size_t lines = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  return flagged || (size <= 2 * lines && lines <= 2 * size);
}

absl::Status ReadHunspell(std::string_view source, std::string_view text,
                          absl::FunctionRef<absl::Status(const ListEntry&)> visit) {
  Tell(Note::kCaution,
       absl::StrCat(source, ":1: the list is taken for Hunspell's, and its flags ", "are ignored"));
  text = StripByteOrderMark(text);
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    absl::Status status = CheckLineSize(line);
    const std::string word = number == 1 && StatedSize(line) > 0 ? "" : WordOf(line);
    if (status.ok() && !word.empty()) status = visit({.word = word, .line = number});
    if (!status.ok()) return At(absl::StrCat(source, ":", number), status);
  }
  return absl::OkStatus();
}

}  // namespace wordkin
