// The vector loops of the ranker, made like those of neural/kernels.h.
#pragma once

#include <cstdint>
#include <span>

#include "neural/ranker.h"

namespace wordkin {

// A row of kRankerWidth values, and what to multiply it by.
struct Term {
  const std::int8_t* values;
  float factor;
};

// `from` and `to` may be the same.
void AddTerms(std::span<const Term> terms, const Ranker::Sum& from, Ranker::Sum& to);

// For each sum, the mean over the towers of output . relu(hidden . [relu(sum), 1]).
void RankerHeads(std::span<const Ranker::Sum> sums, const float* hidden, const float* output,
                 float* scores);

}  // namespace wordkin
