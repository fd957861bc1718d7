// Text as code points. This header needs the standard library alone.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

namespace wordkin {

using Letters = std::u32string;
using LettersView = std::u32string_view;

enum class Casing : std::uint8_t { kLower, kCapitalized, kUpper };

// At most `count`.
inline LettersView Last(LettersView letters, size_t count) {
  count = std::min(count, letters.size());
  return {letters.data() + letters.size() - count, count};
}

}  // namespace wordkin
