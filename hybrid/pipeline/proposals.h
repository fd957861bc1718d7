// What the network may propose.
#pragma once

#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "neural/output.h"
#include "neural/search.h"

namespace wordkin {

// A derived word is one part. A parent holds no space, since spaces separate parents, and parents
// leave out no more of the word than affixes or linkers could be.
bool IsWellFormed(const Query& query, LettersView output);
// Also asks for dictionary words, if there is a lexicon, so that nothing is hallucinated. A letter
// that the grammar does not name is part of no affix, and may not be dropped.
Constraint InLexicon(const Grammar& grammar, const Lexicon& lexicon);

}  // namespace wordkin
