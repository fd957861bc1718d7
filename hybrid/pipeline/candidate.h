// One answer in contention for a word.
#pragma once

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "fst/lattice.h"
#include "hybrid/answer.h"

namespace wordkin {

// A word that a candidate proposes: a parent, or the derived word.
struct Member {
  LettersView folded;
  const Entry* entry = nullptr;
  const Form* form = nullptr;  // The entry's spelling in this letter case, if it has one.
  Span share;                  // As in Lattice::Output.
  PosSet wanted = kAnyPos;     // What the rule asks for.
  bool upper = false;          // Starts with a capital.
  bool composite = false;      // See IsComposite.
};

struct Candidate {
  static constexpr int kNoRule = -1;
  static constexpr int kNetwork = -2;
  static constexpr int kLexicon = -3;

  absl::InlinedVector<Member, 2> members;
  WordClass word_class = WordClass::kUnmotivated;
  int rule = kNoRule;  // The lightest that gives it.
  bool exception = false;
  bool splits_name = false;  // It takes a name from a word that is none.
  float weight = 0;          // The rule's.
  float cost = 0;            // See hybrid/pipeline/costs.h.
  int paths = 1;
};

inline bool HaveSameWords(const Candidate& a, const Candidate& b) {
  return std::ranges::equal(a.members, b.members, [](const Member& x, const Member& y) {
    return x.entry == y.entry && x.upper == y.upper && x.folded == y.folded;
  });
}

}  // namespace wordkin
