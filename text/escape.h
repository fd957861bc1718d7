// Keeps users' text text in markup.
#pragma once

#include <string>
#include <string_view>

#include "absl/strings/str_replace.h"

namespace wordkin {

// For the content of an element. XML has no way to write the last two.
inline std::string EscapeXml(std::string_view text) {
  return absl::StrReplaceAll(
      text,
      {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}});
}

}  // namespace wordkin
