// The names of the rankers' features. A feature's key is a hash of its name and values, so stored
// weights depend on every detail of the code that makes it. A change there needs a new name here,
// and packs with the old one must go on getting the old features. tests/pinned_test.cc notices a
// change.
#pragma once

#include "neural/ranker.h"

namespace wordkin {

// hybrid/ranking/features.cc, and the costs and beam that choose its candidates.
inline constexpr FeatureSet kCombinerFeatures{"combiner-1", /*unnamed_in_old_files=*/true};
// hybrid/pipeline/readings.cc
inline constexpr FeatureSet kLemmatizerFeatures{"lemmatizer-1", /*unnamed_in_old_files=*/true};
// hybrid/ranking/mark_features.cc, path_features.cc and narrow_features.cc
inline constexpr FeatureSet kNarrowFeatures{"narrow-1"};

}  // namespace wordkin
