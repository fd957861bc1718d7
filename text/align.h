// What two related words have in common. Edit scripts, induced rules and letter case all rest on
// this one alignment.
#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "text/word.h"

namespace wordkin {

// source[source_begin, +size) equals target[target_begin, +size).
struct Run {
  int source_end() const { return source_begin + size; }
  int target_end() const { return target_begin + size; }

  int source_begin = 0;
  int target_begin = 0;
  int size = 0;
};

using Runs = absl::InlinedVector<Run, 4>;

// The longest shared run, then the same on either side of it, from left to right. A single shared
// letter counts only where it starts both sides. O(|source| |target|) for each run.
Runs Align(LettersView source, LettersView target);

enum class Initial : std::uint8_t { kAsSource, kLower, kUpper };

// Spells folded `target` with the capitals that its letters have in `source`.
Letters Recase(const Word& source, LettersView target, Initial initial);

// `letters` as a word that stands for `typed`: its offsets lead to the typed text.
Word Respell(const Word& typed, Letters letters);

}  // namespace wordkin
