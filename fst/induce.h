// Learns rules for the long tail from pairs that the written rules do not make.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/grammar.h"
#include "fst/lattice.h"

namespace wordkin {

struct Formation {
  std::vector<Letters> parents;
  Letters word;
  int slot = -1;
};

// The rules of `grammar` that make the word from its parents, in any slot. It works in `lattice`.
absl::StatusOr<std::vector<int>> FindRules(const Grammar& grammar, const Formation& formation,
                                           Lattice& lattice);

// Returns grammar text to be read after that of `written`. Each rule replaces the ends of its
// parents, and is named after that edit. The lexicon suggests its parts of speech.
absl::StatusOr<std::string> InduceRules(const Grammar& written, const Lexicon& lexicon,
                                        std::span<const Formation> formations);

}  // namespace wordkin
