// The parents of a word, as people write them in one cell of known words or of gold.
#pragma once

#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "text/word.h"

namespace wordkin {

// Spaces separate them, or a sign that the word lacks: Haus+Tür, ['Haus', 'Tür']. There are none in
// a placeholder such as NA. A number or a lone sign that the word lacks is an error.
absl::StatusOr<std::vector<Letters>> ParseParents(std::string_view cell, std::string_view word);

// The share of the part's pairs of neighbouring letters that the word has too, in any letter case.
// The first letter counts as a pair with the start of the word.
double Likeness(std::string_view part, std::string_view word);

}  // namespace wordkin
