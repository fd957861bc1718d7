// One row of a table, cut into cells.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "text/table.h"

namespace wordkin {

// In bytes, of a line in a grammar, a word list or a gold file.
inline constexpr size_t kMaxLineSize = size_t{1} << 20;

inline absl::Status CheckLineSize(std::string_view line) {
  return line.size() <= kMaxLineSize ? absl::OkStatus()
                                     : absl::InvalidArgumentError("the line is longer than 1 MB");
}

struct Record {
  // Removes one from the text. Between tabs a quotation mark is a token like any other, so only in
  // CSV can quotes hold a separator or a line break.
  void Take(std::string_view& text, char separator) {
    cells.clear();
    lines = 1;
    closed = true;
    size_t at = 0;
    for (size_t begin = 0;; begin = ++at) {
      for (; separator != '\t' && at < text.size() && text[at] == '"' && closed; ++at) {
        const size_t quote = text.find('"', at + 1);
        closed = quote != std::string_view::npos;
        if (!closed) break;
        lines += std::ranges::count(text.substr(at, quote - at), '\n');
        at = quote;
      }
      while (at < text.size() && text[at] != separator && text[at] != '\n' && text[at] != '\r')
        ++at;
      cells.push_back(text.substr(begin, at - begin));
      if (at == text.size() || text[at] != separator) break;
    }
    end = text.data() + at;
    text.remove_prefix(at);
    TakeLine(text);
  }

  std::vector<std::string_view> cells;
  const char* end = nullptr;  // Before its line ending.
  std::uint32_t lines = 0;
  bool closed = true;  // Each quote is.
};

// The cell without spaces and quotes round it. If it has to be rewritten, that goes into `storage`.
inline std::string_view Unquote(std::string_view cell, std::deque<std::string>& storage) {
  cell = absl::StripAsciiWhitespace(cell);
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  cell = cell.substr(1, cell.size() - 2);
  return absl::StrContains(cell, '"')
             ? storage.emplace_back(absl::StrReplaceAll(cell, {{"\"\"", "\""}}))
             : cell;
}

}  // namespace wordkin
