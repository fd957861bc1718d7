// The stage "look up", for retrieval: the user's known words are asked first, and then the core.
#pragma once

#include "hybrid/pipeline/word_state.h"

namespace wordkin {

// Takes the word as it stands.
void LookUp(const Request& request, WordState& state);

// Its two halves.
std::optional<Known::Verdict> FindVerdict(const Request& request, const Word& word);
CoreRows FindInCore(const Request& request, const WordState& state);

}  // namespace wordkin
