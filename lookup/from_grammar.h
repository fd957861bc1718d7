// A compiled grammar as a transducer like any other: Handtuch ↔ Hand#tuch[compound].
#pragma once

#include "fst/grammar.h"
#include "lookup/net.h"

namespace wordkin {

// It reads a word, and writes its parents with # between them and then its rule's name in brackets.
Net NetOfGrammar(const Grammar& grammar);

}  // namespace wordkin
