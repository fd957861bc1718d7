#include "text/record.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "text/lines.h"

namespace wordkin {
namespace {

// In bytes. A spreadsheet's cell has 32,767 characters at most.
constexpr size_t kMaxCellBetweenTabs = size_t{1} << 17;

bool EndsCell(char byte, char separator) {
  return byte == separator || byte == '\n' || byte == '\r';
}

// The size of the quoted part at the start of the text, or 0 if its quote is not closed.
size_t QuotedSize(std::string_view text, char separator, bool& undecided) {
  const bool tabs = separator == '\t';
  if (tabs && text.size() > 1 && EndsCell(text[1], separator)) return 0;
  bool has_break = false;
  bool has_separator = false;
  for (size_t at = 1; at < text.size(); ++at) {
    has_break |= text[at] == '\n' || text[at] == '\r';
    has_separator |= text[at] == separator;
    // These would be whole rows.
    if (tabs && ((has_break && has_separator) || at > kMaxCellBetweenTabs)) return 0;
    if (text[at] != '"') continue;
    ++at;
    if (at == text.size() || EndsCell(text[at], separator)) return at;
    if (text[at] != '"') return tabs || has_break ? 0 : at;
  }
  undecided = true;
  return 0;
}

}  // namespace

void Record::Take(std::string_view& text, char separator, size_t width) {
  std::string_view again = text;
  Cut(text, separator, /*quotes=*/true);
  if (separator != '\t' || width == 0 || cells.size() == width) return;
  std::string_view rest = again;
  if (static_cast<size_t>(std::ranges::count(TakeLine(rest), '\t')) + 1 != width) return;
  Cut(again, separator, /*quotes=*/false);
  text = again;
}

void Record::Cut(std::string_view& text, char separator, bool quotes) {
  cells.clear();
  lines = 1;
  stray_quote = undecided = false;
  size_t at = 0;
  for (size_t begin = 0;; begin = ++at) {
    if (quotes && at < text.size() && text[at] == '"') {
      at += QuotedSize(text.substr(at), separator, undecided);
      stray_quote |= at == begin && separator != '\t';
      lines += std::ranges::count(text.substr(begin, at - begin), '\n');
    }
    while (at < text.size() && !EndsCell(text[at], separator)) ++at;
    cells.push_back(text.substr(begin, at - begin));
    if (at == text.size() || text[at] != separator) break;
  }
  end = text.data() + at;
  text.remove_prefix(at);
  TakeLine(text);
}

std::string_view Unquote(std::string_view cell, std::deque<std::string>& storage) {
  cell = absl::StripAsciiWhitespace(cell);
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  cell = cell.substr(1, cell.size() - 2);
  return absl::StrContains(cell, '"')
             ? storage.emplace_back(absl::StrReplaceAll(cell, {{"\"\"", "\""}}))
             : cell;
}

std::string QuoteCell(std::string_view text, char separator) {
  const bool tabs = separator == '\t';
  const bool formula = !tabs && !text.empty() && absl::StrContains("=+-@", text[0]);
  const std::string_view guard = formula ? "'" : "";
  if (std::ranges::none_of(text, [&](char byte) { return EndsCell(byte, separator); }) &&
      !(tabs ? text.starts_with('"') : absl::StrContains(text, '"'))) {
    return absl::StrCat(guard, text);
  }
  return absl::StrCat("\"", guard, absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

}  // namespace wordkin
