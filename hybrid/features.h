// The evidence that the combiner weighs, as sparse features. The network's scores reach the
// combiner out of fold, and so are not trusted too much.
#pragma once

#include "hybrid/candidates.h"
#include "neural/ranker.h"

namespace wordkin {

// Each function appends to `out`.

// What all candidates of the word share. Call it after AddLattice.
void WordFeatures(const Candidates& candidates, Features& out);

// Rule, edit and lexicon evidence. A null candidate stands for "none of these", which lets the
// combiner doubt all candidates at once.
void CandidateFeatures(const Candidates& candidates, const Candidate* candidate, Features& out);

// What the network thinks of a candidate that it gave `score`, when its favourite got `best`.
void NetworkFeatures(const Candidate* candidate, const SearchResult& result, float score,
                     float best, Features& out);

// Marks a choice made without the network.
void NoNetworkFeatures(const Candidate* candidate, Features& out);

// Added to the combiner's score, so that weights and exceptions act without retraining.
float Prior(const Candidate* candidate);

}  // namespace wordkin
