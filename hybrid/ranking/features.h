// The evidence that the combiner weighs, as sparse features. The network's scores reach the
// combiner out of fold, and so are not trusted too much.
#pragma once

#include <vector>

#include "hybrid/pipeline/candidates.h"
#include "hybrid/ranking/evidence.h"
#include "neural/search.h"

namespace wordkin {

// One thread's, for one grammar. Features last until the next call.
class Featurizer {
 public:
  explicit Featurizer(const Grammar& grammar);

  // Turns to a word, once it is pruned and again after it gains candidates. The functions below
  // are about that word.
  void Look(const Candidates& candidates);

  // What all candidates of the word share.
  FeatureSpan OfWord();
  // Rule, edit and lexicon evidence. A null candidate stands for "none of these", which lets the
  // combiner doubt all candidates at once.
  FeatureSpan OfCandidate(const Candidate* candidate);

  // These two need no Look.
  // What the network thinks of a candidate that it gave `score`, when its favourite got `best`.
  FeatureSpan OfNetwork(const Candidate* candidate, const ScoreRequest& request, float score,
                        float best);
  // Marks a choice made without the network.
  FeatureSpan OfNoNetwork(const Candidate* candidate);

 private:
  struct RuleKeys {
    std::uint64_t name = 0;  // A hash.
    Feature rule;
    Feature offer;
  };

  // A candidate of the lattice whose last word the lexicon has.
  struct Rival {
    const Candidate* candidate = nullptr;
    WordClass word_class = WordClass::kDerivative;
    bool listed = false;
    int frequency = 0;
    size_t size = 0;
  };

  void WriteRule(const Candidate& candidate);
  void WriteRivalry(const Candidate& candidate);

  std::vector<RuleKeys> rules_;
  FeatureWriter add_;
  const Candidates* candidates_ = nullptr;
  std::vector<Rival> rivals_;
  std::vector<const Candidate*> solid_;  // The candidates that a rule made of dictionary words.
  const Candidate* cheapest_ = nullptr;  // That a rule made.
};

// Added to the combiner's score, so that weights and exceptions act without retraining.
float Prior(const Candidate* candidate);
// The share of that which the rule has.
inline float RulePrior(float weight, bool exception) { return (exception ? 20.0F : 0.0F) - weight; }

}  // namespace wordkin
