#include "corpus/parent_columns.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace wordkin {

std::string CandidateList(std::span<const Answer> answers, int candidates) {
  const auto quote = [](std::string* out, const Answer& answer) {
    absl::StrAppendFormat(
        out, "'%s'",
        absl::StrReplaceAll(AnswerText(Task::kRetrieve, answer), {{"\\", "\\\\"}, {"'", "\\'"}}));
  };
  return "[" +
         absl::StrJoin(answers.first(std::min<size_t>(answers.size(), candidates)), ", ", quote) +
         "]";
}

std::array<double, kClassNames.size()> ClassShares(std::span<const Answer> answers) {
  std::array<double, kClassNames.size()> shares{};
  double total = 0;
  for (const Answer& answer : answers) {
    const double confidence = std::max(answer.confidence, 1e-9F);
    shares[Index(answer.word_class)] += confidence;
    total += confidence;
  }
  for (double& share : shares) share /= total;
  return shares;
}

std::string ParentCells(std::span<const Answer> answers, int candidates) {
  if (answers.empty()) return "\t\t\t\t\t\t";
  const auto [compound, derivative, unmotivated] = ClassShares(answers);
  // PaReNT numbers the classes the other way round.
  const size_t number = Index(WordClass::kUnmotivated) - Index(answers[0].word_class);
  return absl::StrFormat(
      "%1$s\t%1$s\t%2$s\t%3$d\t%4$.5f\t%5$.5f\t%6$.5f", AnswerText(Task::kRetrieve, answers[0]),
      CandidateList(answers, candidates), number, compound, derivative, unmotivated);
}

}  // namespace wordkin
