// How the network is asked about a word's candidates, the same in training and in use.
#pragma once

#include <span>
#include <vector>

#include "hybrid/candidates.h"
#include "neural/search.h"

namespace wordkin {

// Asks for the scores of the candidates at `indices`, and for proposals down to `threshold`.
SearchRequest MakeRequest(const Candidates& candidates, std::span<const size_t> indices,
                          float threshold);

// 0, 1, 2, ... for all the candidates.
std::vector<size_t> AllIndices(const Candidates& candidates);

// The lowest threshold that is worth its time. Irregular derived words are far less likely to the
// network than irregular parents are, and have fewer rivals in the lexicon.
float DeepestThreshold(Task task);

// A derived word is one part. A parent holds no space, since spaces separate parents, and parents
// leave out no more of the word than affixes or linkers could be.
bool IsWellFormed(const Query& query, std::span<const OutputPart> parts);
// Also asks for dictionary words, if there is a lexicon, so that nothing is hallucinated.
Constraint InLexicon(const Lexicon& lexicon);

// For the combiner.
inline constexpr size_t kMaxProposals = 12;

struct Scored {
  size_t index = 0;  // Of a candidate.
  float score = 0;
};

// Adds the best `limit` proposals to the candidates, and returns them with their scores, after the
// candidates that were asked about. `result` must outlive the candidates.
std::vector<Scored> Absorb(const SearchResult& result, std::span<const size_t> indices,
                           size_t limit, Candidates& candidates);

}  // namespace wordkin
