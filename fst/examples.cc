#include "fst/examples.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "fst/lattice.h"

namespace wordkin {
namespace {

absl::StatusOr<bool> Agrees(const Grammar& grammar, int rule, const Pair& pair, bool expected,
                            Lattice& lattice) {
  const auto agrees = [&](std::span<const Letters> words) {
    return expected == std::ranges::any_of(lattice.paths(), [&](const Lattice::Path& path) {
             return path.rule == rule && lattice.Writes(path, words);
           });
  };
  std::vector<Letters> parents;
  for (const Word& parent : pair.parents) parents.push_back(parent.folded);
  ABSL_RETURN_IF_ERROR(lattice.Retrieve(grammar, {}, pair.word.folded, Lattice::Pruning::kNone));
  if (!agrees(parents)) return false;
  const int slot = grammar.rules()[rule].slot;
  if (slot < 0) return true;
  ABSL_RETURN_IF_ERROR(lattice.Derive(grammar, {}, parents[0], slot));
  return agrees({&pair.word.folded, 1});
}

std::string Describe(const Rule& rule, const Pair& pair, bool expected) {
  const auto spell = [](std::string* out, const Word& word) { *out += ToUtf8(word.letters); };
  return absl::StrCat("the rule '", rule.name, expected ? "' does not make " : "' makes ",
                      ToUtf8(pair.word.letters), " from ",
                      absl::StrJoin(pair.parents, " & ", spell), expected ? "" : ", but must not");
}

}  // namespace

absl::StatusOr<ExampleReport> CheckExamples(const Syntax& syntax, const Grammar& grammar) {
  ExampleReport report;
  Lattice lattice;
  int index = 0;
  for (const Rule& rule : syntax.rules) {
    for (const bool expected : {true, false}) {
      for (const Pair& pair : expected ? rule.examples : rule.counterexamples) {
        const absl::StatusOr<bool> agrees = Agrees(grammar, index, pair, expected, lattice);
        if (!agrees.ok()) return pair.place.Error(agrees.status().message());
        if (*agrees) {
          ++report.passed;
        } else {
          report.failures.emplace_back(pair.place.Error(Describe(rule, pair, expected)).message());
        }
      }
    }
    ++index;
  }
  return report;
}

}  // namespace wordkin
