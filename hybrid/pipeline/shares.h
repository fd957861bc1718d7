// Which letters of a word each parent contributes.
#pragma once

#include <span>

#include "hybrid/pipeline/candidate.h"

namespace wordkin {

// Exceptions and imported rules have no marks that tell.
inline bool HasShares(const Lattice::Path& path, const Grammar& grammar) {
  return !path.exception && grammar.rules()[path.rule].origin != Origin::kImported;
}

// Sets the members' shares by aligning them with the folded input: the word, or the base.
void AlignShares(Task task, LettersView input, std::span<Member> members);

}  // namespace wordkin
