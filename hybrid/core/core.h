// A pack's core: the checked analyses of its commonest words, which are looked up and not guessed.
#pragma once

#include <span>
#include <vector>

#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "hybrid/candidate_trace.h"
#include "hybrid/core/answer_table.h"

namespace wordkin {

// Of one word: each entry, followed by its alternatives.
using CoreRows = std::span<const AnswerTable::Row>;

bool HasPos(CoreRows rows, PosSet pos);

// The rows of a word that the core has only in another letter case (HAUS, Question). None where
// the typed spelling is a word of its own, such as a name.
CoreRows FindInOtherCase(const AnswerTable& core, const Grammar& grammar, const Lexicon& lexicon,
                         const Word& word);

// What is known of a word beside its letters.
struct Homograph {
  PosSet pos = 0;   // 0 if unknown.
  int number = -1;  // As in Answer; negative if unknown.
};

struct CoreAnswers {
  std::vector<Answer> answers;  // Best first.
  float doubt = 0;              // The probability that no entry is right.
};

// Without `all`, only the best one. `certainty` is that of the word being what was meant.
CoreAnswers ReadCore(const AnswerTable& core, CoreRows rows, const Word& word, Homograph meant,
                     float certainty, bool all);

// Puts the core's answers before those of rules and network, which share its doubt.
void PutFirst(const CoreAnswers& core, std::vector<Answer>& answers);
void PutFirst(const CoreAnswers& core, std::vector<CandidateTrace>& traces);

}  // namespace wordkin
