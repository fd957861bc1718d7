// Levenshtein's distance, and the edits behind it. Each takes time O(|source| |target|).
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "text/letters.h"

namespace wordkin {

struct LetterEdit {
  enum Kind : std::uint8_t { kCopy, kDelete, kReplace, kInsert };

  Kind kind = kCopy;
  char32_t letter = 0;  // What the last two write.
};

// A shortest way, from left to right, which copies as early as it can.
std::vector<LetterEdit> LetterEdits(LettersView source, LettersView target);
int EditDistance(LettersView source, LettersView target);

// "; did you mean 'NAME'?" for the name that `typed` is most like, or nothing if none is close.
std::string Suggestion(std::string_view typed, const std::vector<std::string>& names);

}  // namespace wordkin
