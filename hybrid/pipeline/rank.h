// The stage "rank": the combiner turns the candidates' features into probabilities, first by rules
// and lexicon alone, and again once the network has scored them.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/word_state.h"
#include "hybrid/ranking/features.h"

namespace wordkin {

// The network scores the candidates to which rules and lexicon give at least this probability.
inline constexpr float kShortlisted = 0.01F;

// What a candidate gets beside its Prior, though the combiner was trained without it.
float Margin(const Candidates& candidates, const Candidate& candidate);

// One thread's.
class Combiner {
 public:
  explicit Combiner(const Pack& pack) : pack_(pack), features_(pack.grammar) {}

  // Sets the ranking and the doubt, and for the hybrid system the shortlist.
  void RankByRules(System system, WordState& state);
  // Ranks the candidates of WordState::by_network, which answers this request.
  void RankWithNetwork(const ScoreRequest& request, WordState& state);

 private:
  // Turns `finished_` into probabilities, best first, and returns the share of "none of these".
  float Rank(const Candidates& candidates, std::vector<Scored>& ranking);

  const Pack& pack_;
  Featurizer features_;
  std::vector<Ranker::Sum> unfinished_;  // For each candidate of one word.
  std::vector<Ranker::Sum> finished_;    // For each entry of a ranking, then for "none of these".
  std::vector<float> scores_;
};

}  // namespace wordkin
