// Learns rules for the long tail from pairs that the written rules do not make.
#pragma once

#include <map>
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

// Whether one of them does so in the formation's slot, if it has one.
absl::StatusOr<bool> Makes(const Grammar& grammar, const Formation& formation, Lattice& lattice);

using Examples = std::map<Letters, const Formation*>;                  // By word.
using MissingForms = std::map<std::pair<int, std::string>, Examples>;  // By slot and `form` line.

// For the formations that no rule makes.
absl::StatusOr<MissingForms> FindMissingForms(const Grammar& written,
                                              std::span<const Formation> formations);
// What follows the name on the `rule` line for these examples: "verb -> noun, AGENT".
std::string DescribeRule(const Grammar& grammar, const Lexicon& lexicon, int slot,
                         const Examples& examples);

// Returns grammar text to be read after that of `written`. Each rule replaces the ends of its
// parents, and is named after that edit. The lexicon suggests its parts of speech.
absl::StatusOr<std::string> InduceRules(const Grammar& written, const Lexicon& lexicon,
                                        std::span<const Formation> formations);

}  // namespace wordkin
