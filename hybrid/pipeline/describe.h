// The stage "describe": the best candidates become answers, with their spelling, their spans and a
// calibrated confidence.
#pragma once

#include "hybrid/pipeline/word_state.h"

namespace wordkin {

// For a word that has a ranking, or whose parents the known words fix.
void Describe(const Request& request, WordState& state);

}  // namespace wordkin
