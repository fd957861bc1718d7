// Brings what some words will need of a lexicon into the processor's cache. One walk through its
// automata waits for memory at every letter; many walks side by side wait only once.
#pragma once

#include <span>

#include "fst/lexicon.h"

namespace wordkin {

// The words are folded, and not empty. With `both_ways`, it also reads each from its end.
void Preload(const Lexicon& lexicon, std::span<const LettersView> words, bool both_ways);

}  // namespace wordkin
