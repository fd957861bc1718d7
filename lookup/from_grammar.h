// A compiled grammar as a transducer like any other: handtuch ↔ hand#tuch[compound].
#pragma once

#include "fst/grammar.h"
#include "lookup/net.h"

namespace wordkin {

// It reads a word, and writes its parents with # between them and then its rule's name in brackets.
// For a slot, it reads a base and writes the word and the name.
Net NetOfGrammar(const Grammar& grammar, int slot = -1);

}  // namespace wordkin
