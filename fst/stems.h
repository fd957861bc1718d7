// The shapes that a word takes inside the words made from it: Haus gives haus and häus.
#pragma once

#include <set>

#include "fst/grammar.h"

namespace wordkin {

// By any rule, as any of its parents. Folded.
std::set<Letters> StemsOf(const Grammar& grammar, LettersView folded);

}  // namespace wordkin
