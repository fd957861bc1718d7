// The first half of the stage "prune": a learned linear score picks the few paths that are worth
// spelling out.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/path_filter.h"
#include "hybrid/ranking/path_features.h"

namespace wordkin {

// One thread's, for one grammar.
class PathSelector {
 public:
  struct Selection {
    std::span<const Lattice::Outline> outlines;  // Until the next call.
    // Scores are log-odds against the answer lying outside the lattice.
    float best = 0;
    float best_left_out = 0;
    // Some path has a rule or a word that came after training, and may be wronged.
    bool is_new = false;
  };

  // The model must outlive the selector.
  PathSelector(const Grammar& grammar, const Lexicon& lexicon, const NarrowModel::Paths& model)
      : filter_(grammar, lexicon, model), features_(grammar), weights_(model.weights) {}

  // It gives the search its arguments.
  PathFilter& filter() { return filter_; }
  Selection Select(const Candidates& candidates, const LatticeSearch& search, size_t word);

 private:
  struct Passed {
    float score = 0;
    std::uint32_t outline = 0;
  };

  bool Filter(const Candidates& candidates, const LatticeSearch& search, size_t word);

  PathFilter filter_;
  PathFeaturizer features_;
  std::span<const float> weights_;
  std::vector<float> scores_;
  std::vector<Passed> passed_;
  std::vector<Lattice::Outline> chosen_;
};

}  // namespace wordkin
