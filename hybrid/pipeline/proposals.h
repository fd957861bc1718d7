// How the network is asked about a word's candidates, the same in training and in use.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/candidates.h"
#include "neural/output.h"
#include "neural/search.h"

namespace wordkin {

Query QueryOf(const Candidates& candidates);

// Asks for the scores of the candidates at `indices`, and for proposals down to `threshold`. `word`
// is the place of their query in the batch.
void Ask(const Candidates& candidates, std::span<const size_t> indices, int word, float threshold,
         ScoreRequest& request);

// The lowest threshold that is worth its time. Irregular derived words are far less likely to the
// network than irregular parents are, and have fewer rivals in the lexicon.
float DeepestThreshold(Task task);

// A derived word is one part. A parent holds no space, since spaces separate parents, and parents
// leave out no more of the word than affixes or linkers could be.
bool IsWellFormed(const Query& query, LettersView output);
// Also asks for dictionary words, if there is a lexicon, so that nothing is hallucinated. A letter
// that the grammar does not name is part of no affix, and may not be dropped.
Constraint InLexicon(const Grammar& grammar, const Lexicon& lexicon);

// For the combiner.
inline constexpr size_t kMaxProposals = 12;

struct Scored {
  size_t index = 0;  // Of a candidate.
  float score = 0;
};

// Adds the best `limit` proposals to the candidates. Sets `scored` to the candidates that were
// asked about, which `indices` starts with, and then those. `request` must outlive the candidates.
void AddProposals(const ScoreRequest& request, std::span<const size_t> indices, size_t limit,
                  Candidates& candidates, std::vector<Scored>& scored);

}  // namespace wordkin
