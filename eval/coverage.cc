#include "eval/coverage.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "fst/lattice.h"
#include "hybrid/pack.h"

namespace wordkin {
namespace {

absl::Status Count(const Pack& pack, Task task, const GoldItem& item,
                   const std::vector<Answer>& answers, Lattice& lattice, Coverage& coverage) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(item.input));
  if (task == Task::kDerive) {
    ABSL_ASSIGN_OR_RETURN(const int slot, pack.grammar.FindSlot(item.slot));
    ABSL_RETURN_IF_ERROR(lattice.Derive(pack.grammar, pack.lexicon, word.folded, slot));
  } else {
    ABSL_RETURN_IF_ERROR(
        lattice.Retrieve(pack.grammar, pack.lexicon, word.folded, Lattice::UsualPruning(pack.grammar)));
  }
  bool written = false;
  bool any = false;
  for (const std::string& right : item.answers) {
    const std::vector<Letters> words = item.FoldedWords(right);
    written |= task == Task::kRetrieve && right == item.input;
    for (const Lattice::Path& path : lattice.paths()) {
      if (!lattice.Writes(path, words)) continue;
      any = true;
      written |= pack.grammar.rules()[path.rule].origin != Origin::kInduced;
    }
    any |= std::ranges::any_of(answers, [&](const Answer& answer) {
      return item.FoldedWords(AnswerText(task, answer)) == words;
    });
  }
  coverage.written.Add(written);
  coverage.all.Add(written || any);
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Coverage> MeasureCoverage(const Polyglot& polyglot, const Gold& gold) {
  const Polyglot::Results results = Predict(polyglot, gold, {.top = kMaxTop, .lemmas = true});
  Coverage coverage;
  Lattice lattice;
  for (size_t i = 0; i < gold.items.size(); ++i) {
    const Answers& answers = results.answers[i];
    ABSL_RETURN_IF_ERROR(At(gold.PlaceOf(gold.items[i]),
                            answers.ok() ? Count(results.languages[i]->engine.pack(), gold.task,
                                                 gold.items[i], *answers, lattice, coverage)
                                         : answers.status()));
  }
  return coverage;
}

}  // namespace wordkin
