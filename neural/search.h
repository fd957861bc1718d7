// Scores given outputs and finds new ones in one search. All words of a batch advance together,
// and outputs whose scripts start alike share those steps.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "neural/model.h"
#include "neural/session.h"

namespace wordkin {

// Scores are natural logarithms of probabilities. Scoring stops at this one.
inline constexpr float kLowestScore = -16;

struct SearchRequest {
  Query query;
  std::vector<Letters> outputs;  // To score.
  // Every other output with at least this score is proposed. That bounds the beam at
  // exp(-threshold) hypotheses, and leaves it empty where the network is sure of the given outputs.
  float threshold = 0;
};

struct Proposal {
  Letters output;
  float score = 0;
};

struct SearchResult {
  std::array<float, kClasses> classes{};
  std::vector<float> scores;        // Of the request's outputs.
  std::vector<Proposal> proposals;  // Other outputs, best first.
};

// Says whether a proposal may start with these parts.
using Constraint = std::function<bool(const Query& query, std::span<const OutputPart> parts)>;

std::vector<SearchResult> Search(const Vocabulary& vocabulary, Session& session,
                                 std::span<const SearchRequest> requests, const Constraint& allows);

}  // namespace wordkin
