// The first half of the stage "prune": a learned linear score picks the few paths that are worth
// spelling out.
#pragma once

#include <span>
#include <vector>

#include "hybrid/ranking/narrow_model.h"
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
    // Some path has a rule or a word that was added after training, and the scores may wrong it.
    bool is_new = false;
  };

  // `rules` and `weights` are as in NarrowModel, and must outlive the selector.
  PathSelector(const Grammar& grammar, std::span<const std::uint32_t> rules,
               std::span<const float> weights);

  Selection Select(const Candidates& candidates, const LatticeSearch& search, size_t word);

 private:
  struct Passed {
    float score = 0;
    std::uint32_t outline = 0;
  };

  PathFeaturizer features_;
  std::span<const float> weights_;
  std::vector<std::uint8_t> is_new_;  // By rule.
  std::vector<float> scores_;
  std::vector<Passed> passed_;
  std::vector<Lattice::Outline> chosen_;
};

}  // namespace wordkin
