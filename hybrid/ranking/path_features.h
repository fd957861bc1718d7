// The few features by which a path is scored before its letters are spelt out. Each is the index of
// a weight.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "fst/lattice.h"
#include "hybrid/pipeline/candidates.h"

namespace wordkin {

// Of a rule's name.
std::uint32_t RuleKey(const Grammar& grammar, int rule);

// One thread's, for one grammar.
class PathFeaturizer {
 public:
  using Indices = std::array<std::uint16_t, 7>;

  explicit PathFeaturizer(const Grammar& grammar);

  // Turns to a word that the generator has started on.
  void Look(const Candidates& candidates);
  Indices Of(const LatticeSearch& search, const Lattice::Outline& outline) const;

 private:
  struct Rule {
    std::uint32_t key = 0;
    std::array<PosSet, kMaxParents> from{};
    PosSet to = 0;
  };

  // Unknown, no dictionary form, one of another part of speech, one that serves.
  std::uint32_t Standing(const Entry* entry, PosSet wanted) const;

  std::vector<Rule> rules_;
  const Lexicon* lexicon_ = nullptr;
  bool deriving_ = false;
  int frequency_ = 0;
  std::array<std::uint32_t, 2> contexts_{};  // Hashes of the word's end and of its kind.
};

}  // namespace wordkin
