// The stages "rank narrowly" and "gate": one small tower ranks the few candidates that the selected
// paths give, and another judges whether the later stages could do better.
#pragma once

#include <span>

#include "hybrid/pipeline/prune.h"
#include "hybrid/pipeline/word_state.h"
#include "hybrid/ranking/narrow_features.h"

namespace wordkin {

// The gate is not asked about a winner that is this likely.
inline constexpr float kCertain = 0.95F;

// Turns the scores of the candidates and of "none of these" into probabilities, and returns the
// winner, which is a candidate.
size_t ToProbabilities(std::span<float> scores);

// These two set and use WordState::sure. The other candidates share what it leaves.
void SetAside(const Scored& winner, WordState& state);
void PutSureFirst(WordState& state);

// One thread's, for one task.
class NarrowStages {
 public:
  // The model must outlive it.
  NarrowStages(const Pack& pack, const NarrowModel::Paths& model)
      : selector_(pack.grammar, pack.lexicon, model), features_(pack.grammar) {}

  PathFilter& filter() { return selector_.filter(); }

  // Sets the candidates of one of the lattice's words, and their keys and priors. Returns false if
  // the word is not for these stages.
  bool Prepare(Lattice& lattice, size_t word, Candidates& candidates);
  const KeyLists& keys() const { return keys_; }
  std::span<const float> priors() const { return std::span(priors_).first(keys_.ends.size() - 1); }

  // After Prepare. Returns the winner and its probability, unless the gate sends the word on.
  std::optional<Scored> Decide(const NarrowModel::Stage& stage);

 private:
  PathSelector selector_;
  Pruner pruner_;
  NarrowFeaturizer features_;
  KeyLists keys_;
  KeyLists gate_keys_;
  std::array<float, KeyLists::kMaxCandidates> priors_{};
};

}  // namespace wordkin
