// The narrow ranker's features, and its gate's. They are plain facts that take no search, and runs
// of letters from which it learns what the network knows.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/select.h"
#include "hybrid/ranking/evidence.h"
#include "neural/narrow_ranker.h"

namespace wordkin {

// One thread's, for one grammar.
class NarrowFeaturizer {
 public:
  explicit NarrowFeaturizer(const Grammar& grammar);

  // The word's list, one for each candidate, and one for "none of these".
  void OfCandidates(const Candidates& candidates, const PathSelector::Selection& selection,
                    KeyLists& lists);
  // Takes those lists, the winner, and the probabilities of the candidates and of "none of these".
  void OfChoice(const KeyLists& ranked, size_t winner, std::span<const float> probabilities,
                KeyLists& lists);

 private:
  void WriteWord(const Candidates& candidates, const PathSelector::Selection& selection);
  void WriteCandidate(const Candidates& candidates, const Candidate& candidate);
  void WriteParents(const Candidates& candidates, const Candidate& candidate);
  void WriteDerived(const Candidates& candidates, const Candidate& candidate);

  std::vector<std::uint32_t> rules_;
  FeatureWriter add_;
  std::span<const Candidate> made_;  // By a rule.
};

}  // namespace wordkin
