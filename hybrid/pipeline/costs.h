// A rough cost of a candidate, which decides only whether the combiner gets to see it. Words cost
// more for being rare, unknown, or so short that they fit anywhere by chance.
#pragma once

#include "fst/lattice.h"
#include "hybrid/pipeline/candidate.h"

namespace wordkin {

// `word` is the folded word that was looked up.
float Cost(const Candidate& candidate, LettersView word, Task task);

// A bound on the costs of a path's candidates that needs no look at their spellings.
float LeastCost(const Lattice::Path& path, LettersView word);

// Whether an unknown part of a compound starts and ends with words that all but cover it. No
// lexicon lists all compounds, so such a part is less suspect than any other unknown word.
bool IsComposite(const Lexicon& lexicon, LettersView folded);

}  // namespace wordkin
