// Lines cells up for a terminal.
#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "text/word.h"

namespace wordkin {

// `widths` only grows, so that further rows can be lined up with these.
inline std::string AlignColumns(std::span<const std::vector<std::string>> rows,
                                std::vector<size_t>& widths) {
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], Width(row[i]));
  }
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i)
      line.append(row[i]).append(widths[i] + 2 - Width(row[i]), ' ');
    text.append(absl::StripTrailingAsciiWhitespace(line)).push_back('\n');
  }
  return text;
}

}  // namespace wordkin
