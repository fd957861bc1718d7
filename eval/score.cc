#include "eval/score.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "text/file.h"

namespace wordkin {
namespace {

void Count(Task task, const GoldItem& item, const std::vector<Answer>& answers, Scores& scores) {
  std::vector<std::string> texts;
  for (const Answer& answer : answers) texts.push_back(AnswerText(task, answer));
  bool exact = false;
  bool among = false;
  for (const std::string& right : item.answers) {
    const bool found = std::ranges::count(texts, right) > 0;
    scores.row_exact.Add(right == texts[0]);
    scores.row_best.Add(found);
    exact |= right == texts[0];
    among |= found;
  }
  const Answer& first = answers[0];
  scores.exact.Add(exact);
  scores.best.Add(among);
  scores.word_class.Add(std::ranges::count(item.classes, first.word_class) > 0);
  if (std::ranges::count(item.classes, WordClass::kUnmotivated) == std::ssize(item.classes)) {
    scores.false_splits.Add(first.word_class != WordClass::kUnmotivated);
  }
  scores
      .groups[task == Task::kDerive ? item.slot : std::string(kClassNames[Index(item.classes[0])])]
      .Add(exact);
  scores.outcomes.push_back({first.confidence, exact});
  if (!exact) scores.mistakes.push_back({&item, first});
}

}  // namespace

Polyglot::Results Predict(const Polyglot& polyglot, const Gold& gold, const Options& options) {
  return polyglot.Run(gold.task, CellsOf(gold.items), options);
}

absl::StatusOr<Scores> Score(const Polyglot& polyglot, const Gold& gold, Options options) {
  options.top = kBest;
  const std::vector<Answers> predictions = Predict(polyglot, gold, options).answers;
  Scores scores;
  for (size_t i = 0; i < predictions.size(); ++i) {
    const GoldItem& item = gold.items[i];
    if (!predictions[i].ok()) {
      return At(gold.PlaceOf(item), predictions[i].status());
    }
    Count(gold.task, item, *predictions[i], scores);
  }
  return scores;
}

double CalibrationError(std::span<const Outcome> outcomes) {
  std::array<double, 10> gaps{};
  for (const auto& [confidence, right, weight] : outcomes) {
    const auto bin = std::min(static_cast<size_t>(confidence * gaps.size()), gaps.size() - 1);
    gaps[bin] += confidence - (right ? 1.0 : 0.0);
  }
  double total = 0;
  for (const double gap : gaps) total += std::abs(gap);
  return total / static_cast<double>(outcomes.size());
}

}  // namespace wordkin
