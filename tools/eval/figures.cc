#include "tools/eval/figures.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "text/affixes.h"
#include "tools/eval/error_types.h"

namespace wordkin {
namespace {

constexpr int kBins = 10;
constexpr size_t kMostAffixes = 15;
constexpr int kFewestOfAnAffix = 5;

class Measurer {
 public:
  Measurer(const TestSet& test_set, std::span<const Judgement> judgements)
      : test_set_(test_set),
        items_(test_set.gold.items),
        judgements_(judgements),
        all_(Sum([](size_t) { return 1; })) {}

  Figures Run() && {
    AddAccuracies();
    if (test_set_.gold.task == Task::kRetrieve) AddRetrieval();
    AddCalibration();
    for (const Breakdown& breakdown : test_set_.breakdowns) {
      for (int group = 0; group < std::ssize(breakdown.groups); ++group) {
        AddAmong(
            "accuracy by " + breakdown.name, breakdown.groups[group],
            [&](size_t i) { return breakdown.members[i] == group; },
            [&](size_t i) { return judgements_[i].right(); });
      }
    }
    AddAffixes();
    AddErrors();
    return std::move(figures_);
  }

 private:
  Series Sum(Bootstrap::Statistic of) const { return test_set_.bootstrap.Sum(of); }

  void Add(std::string name, Series series, Figure::Unit unit = Figure::kShare) {
    figures_.push_back({std::string(kMeasures), std::move(name), std::move(series), unit});
  }

  // Returns the figure, or null if there is no such item.
  const Figure* AddAmong(std::string_view section, std::string_view name, const auto& among,
                         const auto& hit) {
    const Series count = Sum(among);
    if (count[0] == 0) return nullptr;
    const Series hits = Sum([&](size_t i) { return among(i) && hit(i); });
    return &figures_.emplace_back(std::string(section), std::string(name), hits / count,
                                  Figure::kShare, section == kMeasures ? 0 : count[0]);
  }

  void AddAccuracies() {
    for (const int best : {1, 2, 5, kBest}) {
      Add(best == 1 ? "accuracy" : absl::StrCat("top", best, "_accuracy"),
          Sum([&](size_t i) { return judgements_[i].rank < best; }) / all_);
    }
    const Series rows = Sum([&](size_t i) { return items_[i].answers.size(); });
    Add("row_accuracy", Sum([&](size_t i) { return judgements_[i].rows_right; }) / rows);
    Add("row_top10_accuracy", Sum([&](size_t i) { return judgements_[i].rows_among; }) / rows);
    Add("edit_distance", Sum([&](size_t i) { return judgements_[i].edits; }) / all_,
        Figure::kFraction);
    Add("row_edit_distance", Sum([&](size_t i) { return judgements_[i].row_edits; }) / rows,
        Figure::kFraction);
  }

  // The share of items with a row for which `fits` holds, of the folded words found and right.
  Series AnyRow(const auto& fits) const {
    return Sum([&](size_t i) {
             const GoldItem& item = items_[i];
             return !judgements_[i].text.empty() &&
                    std::ranges::any_of(item.answers, [&](const std::string& answer) {
                      return fits(item, answer, judgements_[i].text);
                    });
           }) /
           all_;
  }

  void AddRetrieval() {
    Add("caseless_accuracy", AnyRow([](const GoldItem& item, auto& right, auto& found) {
          return item.FoldedWords(right) == item.FoldedWords(found);
        }));
    Add("head_accuracy", AnyRow([](const GoldItem& item, auto& right, auto& found) {
          const std::vector<Letters> parts = item.FoldedWords(found);
          const Letters head = item.FoldedWords(right).back();
          Letters end;
          return std::any_of(parts.rbegin(), parts.rend(),
                             [&](const Letters& part) { return end.insert(0, part) == head; });
        }));
    Add("family_accuracy", AnyRow([&](const GoldItem& item, auto& right, auto& found) {
          const auto family = [&](const Letters& word) {
            return test_set_.gold_families.Family(word);
          };
          return item.IsUnmotivated(right) == item.IsUnmotivated(found) &&
                 std::ranges::equal(item.FoldedWords(right), item.FoldedWords(found), {}, family,
                                    family);
        }));
    const auto found = [&](size_t i) {
      return judgements_[i].text.empty() ? -1 : static_cast<int>(judgements_[i].answer.word_class);
    };
    // Where rows differ in class, the one that the system chose counts.
    const auto wanted = [&](size_t i) {
      const std::vector<WordClass>& classes = items_[i].classes;
      return std::ranges::count(classes, judgements_[i].answer.word_class) > 0 && found(i) >= 0
                 ? found(i)
                 : static_cast<int>(classes[0]);
    };
    const Series from_core = Sum([&](size_t i) { return judgements_[i].answer.core; });
    if (from_core[0] > 0) Add("core_share", from_core / all_);
    Add("class_accuracy", Sum([&](size_t i) { return found(i) == wanted(i); }) / all_);
    Series recalls(all_.size());
    double classes = 0;
    for (int gold = 0; gold < std::ssize(kClassNames); ++gold) {
      for (int said = 0; said < std::ssize(kClassNames); ++said) {
        const Figure* share = AddAmong(
            "confusion", absl::StrCat(kClassNames[gold], " as ", kClassNames[said]),
            [&](size_t i) { return wanted(i) == gold; },
            [&](size_t i) { return found(i) == said; });
        if (share == nullptr || gold != said) continue;
        recalls += share->series;
        ++classes;
      }
    }
    Add("balanced_accuracy", recalls / classes);
    AddAmong(
        kMeasures, "false_split_rate", [&](size_t i) { return items_[i].IsOnlyUnmotivated(); },
        [&](size_t i) { return judgements_[i].answer.word_class != WordClass::kUnmotivated; });
  }

  void AddCalibration() {
    const auto confidence = [&](size_t i) { return judgements_[i].answer.confidence; };
    if (Sum(confidence)[0] == 0) return;
    Series error(all_.size());
    for (int bin = 0; bin < kBins; ++bin) {
      error += std::abs(Sum([&](size_t i) {
        return std::min(static_cast<int>(confidence(i) * kBins), kBins - 1) == bin
                   ? confidence(i) - (judgements_[i].right() ? 1.0 : 0.0)
                   : 0;
      }));
    }
    // Noise only ever adds to an absolute value, so the resamples lie too high as a whole.
    error /= all_;
    const double value = error[0];
    error -= (error.sum() - value) / kResamples - value;
    error[error < 0.0] = 0;
    error[0] = value;
    Add("calibration_error", error, Figure::kFraction);
  }

  void AddAffixes() {
    const auto affix = [](const GoldItem& item, const std::string& answer) -> std::string {
      const std::vector<Letters> words = item.FoldedWords(answer);
      const Letters input = Fold(*DecodeUtf8(item.input));
      if (answer.empty() || words.size() > 1 || item.IsUnmotivated(answer)) return "";
      return (item.slot.empty() ? AffixChange::Between(words[0], input)
                                : AffixChange::Between(input, words[0]))
          .Added();
    };
    std::vector<std::string> wanted;
    std::vector<std::string> found;
    std::map<std::string, int> counts;  // By first rows, so that all systems list the same affixes.
    for (size_t i = 0; i < items_.size(); ++i) {
      wanted.push_back(affix(items_[i], items_[i].answers[judgements_[i].closest]));
      found.push_back(affix(items_[i], judgements_[i].text));
      ++counts[affix(items_[i], items_[i].answers[0])];
    }
    counts.erase("");
    std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, int>::second);
    for (const auto& [name, count] :
         std::span(ranked).first(std::min(kMostAffixes, ranked.size()))) {
      if (count < kFewestOfAnAffix) break;
      const Series hits = Sum([&](size_t i) { return wanted[i] == name && found[i] == name; });
      const Series either = Sum([&](size_t i) { return (wanted[i] == name) + (found[i] == name); });
      figures_.push_back(
          {"F1 by affix", name, 2.0 * hits / either, Figure::kShare, static_cast<double>(count)});
    }
  }

  void AddErrors() {
    std::vector<int> types;
    for (size_t i = 0; i < items_.size(); ++i) {
      types.push_back(judgements_[i].right()
                          ? -1
                          : static_cast<int>(TypeOfError(test_set_, i, judgements_[i])));
    }
    for (int type = 0; type < std::ssize(kErrorNames); ++type) {
      figures_.push_back({"errors", std::string(kErrorNames[type]),
                          Sum([&](size_t i) { return types[i] == type; }) / all_, Figure::kShare,
                          all_[0]});
    }
  }

  const TestSet& test_set_;
  const std::vector<GoldItem>& items_;
  std::span<const Judgement> judgements_;
  Series all_;
  Figures figures_;
};

}  // namespace

Figures Measure(const TestSet& test_set, std::span<const Judgement> judgements) {
  return Measurer(test_set, judgements).Run();
}

Figures MeasureOracle(const TestSet& test_set) {
  const Series all = test_set.bootstrap.Sum([](size_t) { return 1; });
  Figures figures;
  for (const auto& [name, field] : {std::pair("written rules", &Reach::written),
                                    {"all rules", &Reach::lattice},
                                    {"rules and proposals", &Reach::anywhere}}) {
    figures.push_back({"oracle", name, test_set.bootstrap.Sum([&](size_t i) {
                         return test_set.reach[i].*field;
                       }) / all});
  }
  return figures;
}

Figures Mean(std::span<const Figures* const> sets, bool pooled) {
  Figures means;
  for (const Figures* set : sets) {
    for (const Figure& first : *set) {
      if (FindFigure(means, first.section, first.name) != nullptr) continue;
      Figure& mean = means.emplace_back(first);
      mean.series = 0;
      double total = 0;
      for (const Figures* each : sets) {
        const Figure* figure = FindFigure(*each, first.section, first.name);
        if (figure == nullptr) continue;
        const double weight = pooled && figure->items > 0 ? figure->items : 1;
        mean.series += weight * figure->series;
        total += weight;
      }
      mean.series /= total;
      if (pooled && mean.items > 0) mean.items = total;
    }
  }
  return means;
}

const Figure* FindFigure(const Figures& figures, std::string_view section, std::string_view name) {
  const auto found = std::ranges::find_if(figures, [&](const Figure& figure) {
    return figure.name == name && figure.section == section;
  });
  return found == figures.end() ? nullptr : &*found;
}

}  // namespace wordkin
