// How a pack ranks candidates before it has a combiner: by their rules' weights and the lexicon.
#pragma once

#include "hybrid/pipeline/candidates.h"

namespace wordkin {

// Stands in for the combiner's score, so Prior is added to it. Null is "none of these".
float UntrainedScore(const Candidates& candidates, const Candidate* candidate);

}  // namespace wordkin
