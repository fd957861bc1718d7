// The stage "normalize": a cell becomes a word that is checked, in NFC and folded, and a slot.
#pragma once

#include "hybrid/pipeline/word_state.h"

namespace wordkin {

// Forgets the state's last word. The cell's text must last as long as the state is used.
void Normalize(const Request& request, const Cell& cell, WordState& state);

}  // namespace wordkin
