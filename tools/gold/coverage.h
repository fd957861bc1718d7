// Whether the right answer is there to be chosen at all.
#pragma once

#include <vector>

#include "absl/status/statusor.h"
#include "tools/gold/judgement.h"

namespace wordkin {

// Of one gold item. Letter case does not count, since the lattice has none.
struct Reach {
  bool written = false;   // In the lattice of the written rules, which always holds "unmotivated".
  bool lattice = false;   // In the whole lattice.
  bool anywhere = false;  // There, or among the hybrid system's proposals.
};

// Without `proposals`, which are slow to search, `anywhere` is `lattice`.
absl::StatusOr<std::vector<Reach>> MeasureReach(const Polyglot& polyglot, const Gold& gold,
                                                bool proposals);

}  // namespace wordkin
