// What the combiner learns from: each word's candidates as the pipeline finds them, with and
// without the network's opinion.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "hybrid/pack.h"
#include "tools/training/dataset.h"
#include "tools/training/ranker_trainer.h"

namespace wordkin {

using RankerExamples = std::array<std::vector<RankerExample>, kTaskNames.size()>;

// Adds the examples of `fold`. Neither the pack's induced rules nor its network may have seen them,
// or the combiner would learn to trust both too much. Without a network, there are only the
// rankings of rules and lexicon.
absl::Status CollectRankerExamples(const Pack& pack, std::span<const Example> examples, int fold,
                                   RankerExamples& collected);

}  // namespace wordkin
