#include "tools/eval/tables.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"

namespace wordkin {
namespace {

using Tests = std::span<const TestResult* const>;

std::string Digits(double value, Figure::Unit unit) {
  if (unit == Figure::kShare) return absl::StrFormat("%.1f", 100 * value);
  return absl::StrFormat("%.*f", unit == Figure::kWhole ? 0 : (std::abs(value) < 0.1 ? 3 : 2),
                         value);
}

Table::Cell Number(const Series& series, Figure::Unit unit = Figure::kShare) {
  return std::isfinite(series[0]) ? Table::Cell{Interval::Of(series), unit} : Table::Cell();
}
Table::Cell Text(const auto&... parts) { return {.text = absl::StrCat(parts...)}; }
Table::Cell PValue(double p) { return Text(p < 0.001 ? "<0.001" : absl::StrFormat("%.3f", p)); }

// The systems that all tests have, each over all of them.
std::vector<std::pair<std::string, Figures>> Pooled(Tests tests) {
  std::vector<std::pair<std::string, Figures>> pooled;
  for (const SystemResult& system : tests[0]->systems) {
    std::vector<const Figures*> sets;
    for (const TestResult* test : tests) {
      const auto found = std::ranges::find(test->systems, system.name, &SystemResult::name);
      if (found != test->systems.end()) sets.push_back(&found->figures);
    }
    if (sets.size() == tests.size()) pooled.emplace_back(system.name, Mean(sets, /*pooled=*/true));
  }
  return pooled;
}

void AddOverview(Tests tests, std::span<const std::pair<std::string, Figures>> pooled,
                 std::vector<Table>& tables) {
  Table accuracy{"accuracy", "In percent, with 95% intervals.", Table::Plot::kDots};
  Table paired{"paired tests",
               "The first system's lead in points, its errors as a share of the other's, and the "
               "p-value after Holm's correction."};
  Table data{"data",
             "Overlap counts the test inputs that the training files share. The oracle is the "
             "percentage with a right answer among the candidates."};
  Table runs{"runs", "The accuracy of each run of a system that has several."};
  for (const TestResult* test : tests) {
    const std::string& name = test->test->name;
    for (const SystemResult& system : test->systems) {
      accuracy.At(name, system.name) = Number(Accuracy(system.figures));
      const auto percent = [](std::string* out, double value) {
        *out += Digits(value, Figure::kShare);
      };
      if (system.accuracies.size() > 1)
        runs.At(system.name, name) = Text(absl::StrJoin(system.accuracies, ", ", percent));
    }
    for (const auto& [system, lead, errors, p] : test->comparisons) {
      const std::string pair = absl::StrCat(test->systems[0].name, " against ", system);
      paired.At(pair + ": lead", name) = Number(lead);
      paired.At(pair + ": errors", name) = Number(errors, Figure::kFraction);
      paired.At(pair + ": p", name) = PValue(p);
    }
    const TestSet& test_set = test->test_set;
    data.At("inputs", name) = Text(test_set.gold.items.size());
    data.At("families", name) = Text(test_set.bootstrap.families());
    for (const auto& [kind, tally] : {std::pair("input", &Overlap::inputs),
                                      {"answer", &Overlap::answers},
                                      {"family", &Overlap::families}}) {
      data.At(absl::StrCat("overlap: same ", kind), name) =
          test_set.overlap ? Text((*test_set.overlap.*tally).hits) : Text("not checked");
    }
    for (const Figure& figure : test->oracle)
      data.At("oracle: " + figure.name, name) = Number(figure.series);
  }
  for (const auto& [system, figures] : pooled.first(tests.size() > 1 ? pooled.size() : 0)) {
    accuracy.At("mean", system) = Number(Accuracy(figures));
  }
  tables.insert(tables.end(), {accuracy, paired, runs, data});
}

std::string NoteOn(std::string_view section, bool several) {
  if (section == kMeasures)
    return several ? "Means over the tests. Accuracies and rates are in percent."
                   : "Accuracies and rates are in percent.";
  if (section == "errors") {
    return "In percent of all inputs. Under 'cannot tell' the answer is another existing word: "
           "whether that is a conflict "
           "in the data or semantically irrelevant takes a person to say.";
  }
  return section == "confusion" ? "In percent of the gold class." : "In percent.";
}

void AddSections(std::span<const std::pair<std::string, Figures>> pooled, bool several,
                 std::vector<Table>& tables) {
  const size_t first = tables.size();
  for (const auto& [system, figures] : pooled) {
    for (const Figure& figure : figures) {
      // Each language has affixes of its own.
      if (several && figure.section == "F1 by affix") continue;
      auto table =
          std::ranges::find(tables.begin() + first, tables.end(), figure.section, &Table::title);
      if (table == tables.end()) {
        const bool plotted = figure.section.starts_with("accuracy");
        table = tables.insert(table, {figure.section, NoteOn(figure.section, several),
                                      plotted ? Table::Plot::kDots : Table::Plot::kNone});
      }
      if (table->plot == Table::Plot::kDots || figure.section == "F1 by affix")
        table->At(figure.name, "inputs") = Text(figure.items);
      table->At(figure.name, system) = Number(figure.series, figure.unit);
    }
  }
}

void AddExperiments(const TestResult& test, const std::string& suffix, std::vector<Table>& tables) {
  Table curve{
      "learning curve" + suffix,
      "Accuracy by the number of training examples. The written rules and the lexicon stay whole.",
      Table::Plot::kLines};
  for (const auto& [system, examples, accuracy] : test.curve)
    curve.At(absl::StrCat(examples), system) = Number(accuracy);
  Table ablations{
      "ablations" + suffix,
      "The hybrid system, trained again without each part. Proposals are only turned off."};
  for (const SystemResult& system : test.ablations)
    ablations.At(system.name, "accuracy") = Number(Accuracy(system.figures));
  for (const auto& [system, lead, errors, p] : test.ablation_comparisons) {
    ablations.At(system, "loss") = Number(lead);
    ablations.At(system, "p") = PValue(p);
  }
  tables.insert(tables.end(), {curve, ablations});
}

Chapter MakeChapter(const std::string& title, Tests tests, bool whole_group) {
  Chapter chapter{title};
  const auto pooled = Pooled(tests);
  if (whole_group) AddOverview(tests, pooled, chapter.tables);
  AddSections(pooled, tests.size() > 1, chapter.tables);
  for (const TestResult* test : tests) {
    if (!whole_group) break;
    const std::string& name = test->test->name;
    AddExperiments(*test, tests.size() > 1 ? ", " + name : "", chapter.tables);
    if (tests.size() > 1)
      chapter.parts.push_back(MakeChapter(absl::StrCat(title, ", ", name), {&test, 1}, false));
    if (chapter.note.find(test->test->note) == std::string::npos)
      absl::StrAppend(&chapter.note, chapter.note.empty() ? "" : " ", test->test->note);
  }
  std::erase_if(chapter.tables, [](const Table& table) { return table.rows.empty(); });
  return chapter;
}

}  // namespace

std::string Table::Cell::Value() const { return number ? Digits(number->value, unit) : text; }

std::string Table::Cell::Range() const {
  if (!number || number->low == number->high) return "";
  return absl::StrCat(Digits(number->low, unit), number->low < 0 ? " to " : "–",
                      Digits(number->high, unit));
}

Table::Cell& Table::At(const std::string& row, const std::string& column) {
  const auto place = [](std::vector<std::string>& names, const std::string& name) -> size_t {
    const size_t index = std::ranges::find(names, name) - names.begin();
    if (index == names.size()) names.push_back(name);
    return index;
  };
  const size_t y = place(rows, row);
  const size_t x = place(columns, column);
  cells.resize(rows.size());
  for (std::vector<Cell>& line : cells) line.resize(columns.size());
  return cells[y][x];
}

std::vector<Chapter> MakeChapters(std::span<const TestResult> results) {
  std::vector<Chapter> chapters;
  std::set<std::string> done;
  for (const TestResult& first : results) {
    const std::string& group = first.test->group;
    if (!done.insert(group).second) continue;
    std::vector<const TestResult*> tests;
    for (const TestResult& result : results) {
      if (result.test->group == group) tests.push_back(&result);
    }
    chapters.push_back(MakeChapter(group.empty() ? "Results" : group, tests, /*whole_group=*/true));
  }
  return chapters;
}

}  // namespace wordkin
