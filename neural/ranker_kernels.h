// The vector loops of the ranker, made like those of neural/kernels.h.
#pragma once

#include <span>

#include "neural/narrow_ranker.h"

namespace wordkin {

// Adds the row of each feature that `rows` has, times its value. `from` and `to` may be the same.
void AddEmbeddings(const KeyTable& rows, const Matrix& embeddings, FeatureSpan features,
                   const Ranker::Sum& from, Ranker::Sum& to);

// For each sum, the mean over the towers of output . relu(hidden . [relu(sum), 1]).
void RankerHeads(std::span<const Ranker::Sum> sums, std::span<const TowerHead, kTowers> heads,
                 float* scores);

// See NarrowRanker::Score.
void ScoreNarrowly(const NarrowRanker& ranker, const KeyLists& lists, float* scores);

}  // namespace wordkin
