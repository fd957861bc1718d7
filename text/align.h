// Carries letter case and offsets from one word to a related one.
#pragma once

#include <cstdint>

#include "absl/container/inlined_vector.h"
#include "text/runs.h"
#include "text/word.h"

namespace wordkin {

using Runs = absl::InlinedVector<Run, 4>;

// See ForEachRun.
Runs Align(LettersView source, LettersView target);

enum class Initial : std::uint8_t { kAsSource, kLower, kUpper };

// Spells folded `target` with the capitals that its letters have in `source`.
Letters Recase(const Word& source, LettersView target, Initial initial);

// `letters` as a word that stands for `typed`: its offsets lead to the typed text.
Word Respell(const Word& typed, Letters letters);

}  // namespace wordkin
