// Keeps users' text text, in markup and in spreadsheets.
#pragma once

#include <string>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"

namespace wordkin {

// For the content of an element. XML has no way to write the last two.
inline std::string EscapeXml(std::string_view text) {
  return absl::StrReplaceAll(
      text,
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}});
}

// An apostrophe goes before what a spreadsheet would run as a formula.
inline std::string EscapeCell(std::string_view text, char separator) {
  const std::string_view guard = !text.empty() && absl::StrContains("=+-@", text[0]) ? "'" : "";
  if (!absl::StrContains(text, separator) && !absl::StrContains(text, '"'))
    return absl::StrCat(guard, text);
  return absl::StrCat("\"", guard, absl::StrReplaceAll(text, {{"\"", "\"\""}}), "\"");
}

}  // namespace wordkin
