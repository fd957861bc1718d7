// A genealogy as a derivational network, in the format of DeriNet 2 and Universal Derivations.
#pragma once

#include <string>

#include "relations/genealogy.h"

namespace wordkin {

// A compound stands in the tree of its rightmost parent. Trees, and each word's children, are in
// alphabetical order. The first `listed` lexemes are the user's; the others are marked as added.
std::string WriteDeriNet(const Genealogy& genealogy, size_t listed);

}  // namespace wordkin
