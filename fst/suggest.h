// Rules for a person to read and take over, from pairs that a grammar does not make yet.
#pragma once

#include "fst/induce.h"

namespace wordkin {

// One rule for each affix with at least `fewest` pairs, the most frequent first, with the counts of
// its forms and some examples. The text can follow that of `written`.
absl::StatusOr<std::string> SuggestRules(const Grammar& written, const Lexicon& lexicon,
                                         std::span<const Formation> formations, size_t fewest);

}  // namespace wordkin
