#include "tools/gold/judgement.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "text/edits.h"
#include "text/word.h"

namespace wordkin {
namespace {

Judgement JudgeOne(Task task, const GoldItem& item, const std::vector<Answer>& answers) {
  std::vector<std::string> texts;
  for (const Answer& answer : answers) texts.push_back(AnswerText(task, answer));
  Judgement judgement{.edits = INT32_MAX};
  if (!answers.empty()) judgement = {.answer = answers[0], .text = texts[0], .edits = INT32_MAX};
  const Letters letters = DecodeUtf8(judgement.text).value_or(Letters());
  for (size_t row = 0; row < item.answers.size(); ++row) {
    const auto found = std::ranges::find(texts, item.answers[row]);
    const int rank = found == texts.end() ? kBest : static_cast<int>(found - texts.begin());
    judgement.rank = std::min(judgement.rank, rank);
    judgement.rows_right += rank == 0 ? 1 : 0;
    judgement.rows_among += rank < kBest ? 1 : 0;
    const int edits = EditDistance(letters, *DecodeUtf8(item.answers[row]));
    judgement.row_edits += edits;
    if (edits < judgement.edits) {
      judgement.edits = edits;
      judgement.closest = row;
    }
  }
  return judgement;
}

}  // namespace

Polyglot::Results Predict(const Polyglot& polyglot, const Gold& gold, const Options& options) {
  return polyglot.Run(gold.task, CellsOf(gold.items), options);
}

absl::StatusOr<std::vector<Judgement>> Judge(const Polyglot& polyglot, const Gold& gold,
                                             Options options) {
  options.top = kBest;
  const std::vector<Answers> predictions = Predict(polyglot, gold, options).answers;
  // A system that answers nothing at all was not meant for this file.
  const bool any = std::ranges::any_of(predictions, &Answers::ok);
  std::vector<Judgement> judgements;
  for (size_t i = 0; i < predictions.size(); ++i) {
    const absl::Status& status = predictions[i].status();
    const bool absent = absl::IsNotFound(status);
    if (absl::IsFailedPrecondition(status)) return status;
    if (!status.ok() && !(any && absent)) {
      return absl::InvalidArgumentError(absl::StrCat(gold.PlaceOf(gold.items[i]), ": ",
                                                     status.message(),
                                                     absent ? ", nor for any other input" : ""));
    }
    judgements.push_back(
        JudgeOne(gold.task, gold.items[i], predictions[i].value_or(std::vector<Answer>())));
  }
  return judgements;
}

Tally CountRight(std::span<const Judgement> judgements) {
  Tally tally;
  for (const Judgement& judgement : judgements) tally.Add(judgement.right());
  return tally;
}

}  // namespace wordkin
