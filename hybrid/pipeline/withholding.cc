#include "hybrid/pipeline/withholding.h"

#include <algorithm>

#include "text/word.h"

namespace wordkin {

void Abstain(std::string_view typed, Answer& answer) {
  const Word word = *Word::Parse(typed);
  answer.parents = {{answer.lemma, answer.pos, word.Offset(0),
                     word.Offset(static_cast<int>(word.letters.size()))}};
  answer.word_class = WordClass::kUnmotivated;
  answer.rule = "abstained";
  answer.core = false;
}

void WithholdDoubtful(std::string_view typed, float min_confidence, std::vector<Answer>& answers) {
  const auto doubtful = [&](const Answer& answer) {
    return answer.word_class != WordClass::kUnmotivated && answer.confidence < min_confidence;
  };
  if (!answers.empty() && doubtful(answers[0])) {
    answers.resize(1);
    Abstain(typed, answers[0]);
  }
  std::erase_if(answers, doubtful);
}

void WithholdForbidden(std::string_view typed, std::span<const std::string> splits, size_t top,
                       std::vector<Answer>& answers) {
  const auto forbidden = [&](const Answer& answer) {
    return std::ranges::count(splits, AnswerText(Task::kRetrieve, answer)) > 0;
  };
  if (std::ranges::all_of(answers, forbidden)) {
    answers.resize(1);
    return Abstain(typed, answers[0]);
  }
  float left = 1;
  for (const Answer& answer : answers) left -= forbidden(answer) ? answer.confidence : 0;
  std::erase_if(answers, forbidden);
  answers.resize(std::min(answers.size(), top));
  for (Answer& answer : answers) answer.confidence /= std::max({left, answer.confidence, 1e-9F});
}

}  // namespace wordkin
