// How the network is asked about a word's candidates, the same in training and in use.
#pragma once

#include <span>
#include <vector>

#include "hybrid/candidates.h"
#include "neural/search.h"

namespace wordkin {

// Asks for the scores of the candidates at `indices`.
SearchRequest MakeRequest(const Vocabulary& vocabulary, const Candidates& candidates,
                          std::span<const size_t> indices);

// Proposals must be words of the lexicon, if there is one, so they cannot be hallucinated.
SearchOptions LexicalProposals(const Lexicon& lexicon);
// Any well-formed output of at least this score.
SearchOptions FreeProposals(float threshold);

struct Scored {
  size_t index = 0;  // Of a candidate.
  float score = 0;
};

// Adds the proposals to the candidates, and returns all that the network scored: those at
// `indices` first. `result` must outlive the candidates.
std::vector<Scored> Absorb(const SearchResult& result, std::span<const size_t> indices,
                           Candidates& candidates);

}  // namespace wordkin
