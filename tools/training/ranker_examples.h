// What the combiner learns from: each word's candidates, with and without the network's opinion.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "neural/torch_plugin.h"
#include "tools/training/dataset.h"

namespace wordkin {

using Contests = std::array<std::vector<RankerExample>, kTaskNames.size()>;

// Adds the examples of `fold`. Neither the grammar's induced rules nor the network may have seen
// them, or the combiner would learn to trust both too much. Without a network, there are only the
// contests of rules and lexicon.
absl::Status CollectRankerExamples(const Grammar& grammar, const Lexicon& lexicon,
                                   const Model* network, std::span<const Example> examples,
                                   int fold, Contests& contests);

}  // namespace wordkin
