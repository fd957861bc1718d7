// Whether the right answer is there to be chosen at all.
#pragma once

#include "absl/status/statusor.h"
#include "eval/score.h"

namespace wordkin {

struct Coverage {
  Tally written;  // In the lattice of the written rules, which always holds "unmotivated".
  Tally all;      // In the whole lattice, or among the hybrid system's proposals.
};

// Letter case does not count, since the lattice has none.
absl::StatusOr<Coverage> MeasureCoverage(const Polyglot& polyglot, const Gold& gold);

}  // namespace wordkin
