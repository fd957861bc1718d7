#include "tools/workbench/tests.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "text/file.h"

namespace wordkin {
namespace {

std::string Asked(const GoldItem& item) {
  return item.slot.empty() ? item.input : absl::StrCat(item.input, " + ", item.slot);
}

absl::StatusOr<bool> RulesMake(const Grammar& grammar, const GoldItem& item,
                               const std::string& answer, Lattice& lattice) {
  const Letters input = *DecodeUtf8(item.input);
  Formation formation{item.Words(answer), input};
  if (!item.slot.empty()) {
    formation = {{input}, formation.parents[0]};
    ABSL_ASSIGN_OR_RETURN(formation.slot, grammar.FindSlot(item.slot));
  }
  return Makes(grammar, formation, lattice);
}

// What is amiss, or nothing.
absl::StatusOr<std::string> Judge(const Build& build, const GoldItem& item, bool wrong,
                                  const Answers* best, Lattice& lattice) {
  bool made = false;
  for (const std::string& answer : item.answers) {
    ABSL_ASSIGN_OR_RETURN(const bool by_rule, RulesMake(build.grammar(), item, answer, lattice));
    made |= by_rule || (item.IsUnmotivated(answer) && !wrong);
  }
  const std::string expected = absl::StrJoin(item.answers, " or ");
  if (best == nullptr) {
    if (made != wrong) return "";
    return absl::StrCat(wrong ? "a" : "no", " rule takes ", Asked(item), " to ", expected,
                        wrong ? ", but none may" : "");
  }
  ABSL_RETURN_IF_ERROR(best->status());
  const std::string found = AnswerText(TaskOf(item.slot), (**best)[0]);
  if ((std::ranges::count(item.answers, found) > 0) != wrong) return "";
  if (wrong) return absl::StrCat(Asked(item), " gives ", found, ", but must not");
  return absl::StrCat(Asked(item), " gives ", found, ", not ", expected,
                      made ? "" : ", which no rule makes");
}

}  // namespace

absl::StatusOr<ExampleReport> RunTests(const Build& build, std::span<const Gold> golds) {
  ABSL_ASSIGN_OR_RETURN(ExampleReport report, CheckExamples(*build.syntax, build.grammar()));
  const bool ranks = !build.lexicon().empty() || build.engine.pack().network;
  Lattice lattice;
  for (const Gold& gold : golds) {
    for (const bool wrong : {false, true}) {
      const std::vector<GoldItem>& items = wrong ? gold.wrong : gold.items;
      const std::vector<Answers> best =
          ranks ? build.engine.Run(gold.task, CellsOf(items), {}) : std::vector<Answers>();
      for (size_t i = 0; i < items.size(); ++i) {
        const std::string place = gold.PlaceOf(items[i]);
        ABSL_ASSIGN_OR_RETURN(
            const std::string fault,
            At(place, Judge(build, items[i], wrong, ranks ? &best[i] : nullptr, lattice)));
        if (fault.empty()) {
          ++report.passed;
        } else {
          report.failures.push_back(absl::StrCat(place, ": ", fault));
        }
      }
    }
  }
  return report;
}

}  // namespace wordkin
