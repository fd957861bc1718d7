#include "tools/gold/gaps.h"

#include <algorithm>
#include <map>
#include <set>

#include "absl/status/status_macros.h"
#include "hybrid/pack.h"
#include "relations/paradigm.h"

namespace wordkin {

absl::StatusOr<GapScores> ScoreGaps(const Polyglot& polyglot, const Gold& gold,
                                    const Options& options) {
  if (gold.task != Task::kDerive || polyglot.languages().size() > 1) {
    return absl::InvalidArgumentError("gaps are scored on a file of derivations, in one language");
  }
  const Engine& engine = polyglot.languages()[0].engine;
  const Grammar& grammar = engine.pack().grammar;
  std::set<int> slots;
  std::map<std::string, std::set<int>> filled;
  for (const GoldItem& item : gold.items) {
    ABSL_ASSIGN_OR_RETURN(const int slot, At(gold.PlaceOf(item), grammar.FindSlot(item.slot)));
    slots.insert(slot);
    filled[item.input].insert(slot);
  }
  std::vector<std::string> bases;
  for (const auto& [base, own] : filled) bases.push_back(base);
  const auto paradigms = MakeParadigms(engine, bases, options);
  GapScores scores;
  for (size_t i = 0; i < bases.size(); ++i) {
    const std::set<int>& own = filled[bases[i]];
    // The parts of speech that could fill all its slots or, failing that, any.
    PosSet shared = kAnyPos;
    PosSet either = 0;
    for (const int slot : own) {
      shared &= BasesOf(grammar, slot);
      either |= BasesOf(grammar, slot);
    }
    for (const int slot : slots) {
      if ((BasesOf(grammar, slot) & (shared != 0 ? shared : either)) == 0) continue;
      const bool gap = !own.contains(slot);
      const bool predicted = paradigms[i][slot].standing != Standing::kAttested;
      scores.cells.Add(gap);
      if (predicted) scores.precision.Add(gap);
      if (gap) scores.recall.Add(predicted);
    }
  }
  return scores;
}

}  // namespace wordkin
