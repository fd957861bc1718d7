#include "tools/gold/coverage.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "fst/lattice.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

absl::StatusOr<Reach> InLattice(const Pack& pack, const GoldItem& item, Lattice& lattice) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(item.input));
  if (item.slot.empty()) {
    ABSL_RETURN_IF_ERROR(lattice.Retrieve(pack.grammar, pack.lexicon, word.folded,
                                          Lattice::UsualPruning(pack.grammar)));
  } else if (const absl::StatusOr<int> slot = pack.grammar.FindSlot(item.slot); slot.ok()) {
    ABSL_RETURN_IF_ERROR(lattice.Derive(pack.grammar, pack.lexicon, word.folded, *slot));
  } else {
    return Reach();
  }
  Reach reach;
  for (const std::string& right : item.answers) {
    const std::vector<Letters> words = item.FoldedWords(right);
    reach.written |= item.IsUnmotivated(right);
    for (const Lattice::Path& path : lattice.paths()) {
      if (!lattice.Writes(path, words)) continue;
      reach.lattice = true;
      reach.written |= pack.grammar.rules()[path.rule].origin != Origin::kInduced;
    }
  }
  reach.anywhere = reach.lattice |= reach.written;
  return reach;
}

}  // namespace

absl::StatusOr<std::vector<Reach>> MeasureReach(const Polyglot& polyglot, const Gold& gold,
                                                bool proposals) {
  std::vector<Reach> reaches;
  Lattice lattice;
  for (const GoldItem& item : gold.items) {
    const Cell cell{item.input, item.slot};
    const Engine& engine = polyglot.Guess(cell).engine;
    ABSL_ASSIGN_OR_RETURN(reaches.emplace_back(),
                          At(gold.PlaceOf(item), InLattice(engine.pack(), item, lattice)));
    if (!proposals || reaches.back().lattice) continue;
    const Answers answers =
        engine.Run(gold.task, {&cell, 1}, {.top = kMaxTop, .lemmas = true, .core = false})[0];
    for (const Answer& answer : answers.value_or(std::vector<Answer>())) {
      reaches.back().anywhere |= std::ranges::any_of(item.answers, [&](const std::string& right) {
        return item.FoldedWords(right) == item.FoldedWords(AnswerText(gold.task, answer));
      });
    }
  }
  return reaches;
}

}  // namespace wordkin
