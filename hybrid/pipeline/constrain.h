// The stage "constrain": the core's answers go first, forbidden and doubtful splits are withheld,
// and the word gets back the spelling that was typed.
#pragma once

#include "hybrid/pipeline/word_state.h"

namespace wordkin {

// For a word that has not failed and is not empty.
void Constrain(const Request& request, WordState& state);

}  // namespace wordkin
