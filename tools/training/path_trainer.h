// Learns the weights by which paths are selected, from what rules and lexicon believe in the end.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/word_state.h"
#include "tools/training/teacher.h"

namespace wordkin {

// Returns NarrowModel::path_weights.
std::vector<float> TrainPathWeights(const Pack& pack, std::span<const TaughtWord> words);

// Starts on the word and searches its narrow lattice, as the pipeline does. `input` must last as
// long as the lattice is used. Returns false if it has too many paths.
bool SearchNarrowly(const Pack& pack, const TaughtWord& taught, Lattice::Input& input,
                    Lattice& lattice, WordState& state);

}  // namespace wordkin
