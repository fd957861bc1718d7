// Learns which paths to search for and to select, from what the later stages believe in the end.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/path_filter.h"
#include "hybrid/pipeline/word_state.h"
#include "tools/training/teacher.h"

namespace wordkin {

// Owns what NarrowModel::Paths points to.
struct TrainedPaths {
  NarrowModel::Paths model() const { return {rules, not_guessing, fingerprints, marks, weights}; }
  void Write(Task task, TensorWriter& writer) const;

  std::vector<std::uint32_t> rules;
  std::vector<std::uint32_t> not_guessing;
  std::vector<std::uint32_t> fingerprints;
  std::vector<std::uint32_t> marks;
  std::vector<float> weights;
};

TrainedPaths TrainPaths(const Pack& pack, Task task, std::span<const TaughtWord> words);

// Searches the narrow lattice of one word after another, as the pipeline does.
struct NarrowSearch {
  explicit NarrowSearch(const Pack& its_pack) : pack(its_pack), state(its_pack) {}

  // The filter may be null. Returns false if the word has too many paths.
  bool Run(const TaughtWord& taught, PathFilter* filter);
  // After Run: spells all paths, and sets the LettersKey of each.
  bool SpellAll(std::vector<std::uint64_t>& keys);

  const Pack& pack;
  WordState state;
  Locator locator;
  Lattice lattice{Lattice::Order::kByMarks};
  Lattice::Input input;
};

}  // namespace wordkin
