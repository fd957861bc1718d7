// The stage "lemmatize", for retrieval.
#pragma once

#include "hybrid/pipeline/word_state.h"

namespace wordkin {

// Unless LookUp has found the word, turns it into the one to analyse, and looks that up. The
// word has its location, which is out of date afterwards if WordState::typed is set.
void Lemmatize(const Request& request, WordState& state);

}  // namespace wordkin
