// What the lemmatizer learns from. Gold words are dictionary forms and must stay as they are; the
// lexicon inflects them, and those forms must go back.
#pragma once

#include <span>
#include <vector>

#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "tools/training/dataset.h"
#include "tools/training/ranker_trainer.h"

namespace wordkin {

// Empty if the lexicon links no form to its lemma.
absl::StatusOr<std::vector<RankerExample>> CollectReadings(const Grammar& grammar,
                                                           const Lexicon& lexicon,
                                                           std::span<const Example> examples);

}  // namespace wordkin
