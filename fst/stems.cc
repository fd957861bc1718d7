#include "fst/stems.h"

#include <tuple>
#include <vector>

namespace wordkin {
namespace {

// No stem of a real grammar is this much longer than its word, and no search nearly this long.
constexpr size_t kMaxGrowth = 16;
constexpr size_t kMaxSteps = 200'000;

// A place in the analyzer, which the search runs against its grain: it matches the parents' tape.
struct Step {
  auto operator<=>(const Step&) const = default;

  std::uint32_t state = 0;
  size_t position = 0;
  Letters stem;
  bool closed = false;
};

// Where a parent starts.
std::vector<Step> FirstSteps(const Transducer& analyzer) {
  std::vector<Step> steps(1);
  for (std::uint32_t state = 0; state < analyzer.states(); ++state) {
    for (const Transducer::Arc& arc : analyzer.AllArcs(state)) {
      if (arc.output == kJoin) steps.push_back({arc.target});
    }
  }
  return steps;
}

}  // namespace

std::set<Letters> StemsOf(const Grammar& grammar, LettersView folded) {
  std::set<Letters> stems;
  std::set<Step> seen;
  std::vector<Step> pending = FirstSteps(grammar.analyzer());
  while (!pending.empty() && seen.size() < kMaxSteps) {
    const Step step = std::move(pending.back());
    pending.pop_back();
    if (step.stem.size() > folded.size() + kMaxGrowth || !seen.insert(step).second) continue;
    const bool done = step.position == folded.size();
    for (const Transducer::Arc& arc : grammar.analyzer().AllArcs(step.state)) {
      if (arc.output == kJoin || arc.output >= kFirstTag) {
        if (done) stems.insert(step.stem);
        continue;
      }
      const bool matches = arc.output > kJoin;
      if (matches && (done || arc.output != grammar.LabelOf(folded[step.position]))) continue;
      Step next{arc.target, step.position + (matches ? 1 : 0), step.stem,
                step.closed || arc.input == kClose};
      if (arc.input == kOpen) next.stem.clear();
      if (!step.closed && !IsSilent(arc.input)) {
        next.stem += arc.input == kOther && matches ? folded[step.position]
                                                    : static_cast<char32_t>(arc.input);
      }
      pending.push_back(std::move(next));
    }
  }
  return stems;
}

}  // namespace wordkin
