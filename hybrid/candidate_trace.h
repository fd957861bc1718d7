// A candidate with all that decided its rank: what Engine::Examine gives.
#pragma once

#include <optional>
#include <vector>

#include "hybrid/answer.h"
#include "text/word.h"

namespace wordkin {

struct CandidateTrace {
  // For an answer of retrieval that neither rules nor network had a part in.
  static CandidateTrace Given(const Answer& answer) {
    CandidateTrace given{.answer = answer};
    for (const Parent& parent : answer.parents)
      given.words.push_back(Fold(DecodeUtf8(parent.word).value_or(Letters())));
    return given;
  }

  Answer answer;
  // What it proposes, folded: the parents, or the derived word.
  std::vector<Letters> words;
  int rule = -1;  // The lightest that gives it; negative without one.
  bool exception = false;
  bool splits_name = false;
  float weight = 0;
  // Probabilities before calibration: by rules and lexicon alone, if they found it, and in the end.
  std::optional<float> by_rules;
  float probability = 0;
  // The natural logarithm of the network's probability, if it was asked.
  std::optional<float> by_network;
  // The narrow ranker was sure of it, so it is first whatever the scores above say.
  bool sure = false;
};

}  // namespace wordkin
