#include "hybrid/pipeline/select.h"

#include <algorithm>

#include "hybrid/ranking/features.h"

namespace wordkin {
namespace {

// The most sets of words to keep, and how far behind the best, or behind 0, their paths may be.
constexpr size_t kSurvivors = 4;
constexpr float kMargin = 4;
constexpr float kLowest = -100;

// Equal only for paths that write the same words. For unknown words it may differ all the same.
std::uint64_t WordsOf(const LatticeSearch& search, const Lattice::Outline& outline) {
  std::uint64_t key = 0;
  for (const auto* part = &outline.last; part->count > 0; part = &search.part(part->previous))
    key = Mix(key, reinterpret_cast<std::uintptr_t>(part->entry));
  if (outline.last.known) return key;
  for (const Label letter : std::span(outline.ending->outputs).first(outline.ending->size))
    key = Mix(key, letter);
  return Mix(key, outline.step);
}

bool HasAddedWord(const Lexicon& added, const LatticeSearch& search,
                  const Lattice::Outline& outline) {
  const Entry* first = added.entries().data();
  for (const auto* part = &outline.last; part->count > 0; part = &search.part(part->previous)) {
    if (!std::less()(part->entry, first) &&
        std::less()(part->entry, first + added.entries().size()))
      return true;
  }
  return false;
}

}  // namespace

PathSelector::PathSelector(const Grammar& grammar, std::span<const std::uint32_t> rules,
                           std::span<const float> weights)
    : features_(grammar), weights_(weights) {
  for (int rule = 0; rule < std::ssize(grammar.rules()); ++rule)
    is_new_.push_back(!std::ranges::binary_search(rules, RuleKey(grammar, rule)));
}

PathSelector::Selection PathSelector::Select(const Candidates& candidates,
                                             const LatticeSearch& search, size_t word) {
  const std::span outlines = search.outlines(word);
  Selection selection{.best = kLowest, .best_left_out = kLowest};
  features_.Look(candidates);
  if (scores_.size() <= outlines.size()) {
    scores_.resize(2 * outlines.size() + 1);
    passed_.resize(scores_.size());
  }
  for (float* next = scores_.data(); const Lattice::Outline& outline : outlines) {
    float score = RulePrior(outline.weight, IsException(outline.tag));
    for (const std::uint16_t index : features_.Of(search, outline)) score += weights_[index];
    *next++ = score;
    selection.best = std::max(selection.best, score);
    selection.is_new |= is_new_[RuleOf(outline.tag)] != 0;
    if (const Lexicon* added = candidates.lexicon.added())
      selection.is_new |= HasAddedWord(*added, search, outline);
  }
  // In derivation, the word itself is no answer.
  const float least =
      std::max(selection.best, candidates.task == Task::kDerive ? kLowest : 0) - kMargin;
  size_t count = 0;
  for (std::uint32_t i = 0; i < outlines.size(); ++i) {
    const bool passes = scores_[i] >= least;
    passed_[count] = {scores_[i], i};
    count += passes;
    selection.best_left_out = std::max(selection.best_left_out, passes ? kLowest : scores_[i]);
  }
  const std::span passed = std::span(passed_).first(count);
  std::ranges::sort(passed, {},
                    [](const Passed& each) { return std::pair(-each.score, each.outline); });
  // Paths that write the same words go together, so that the lightest rule names the answer.
  std::array<std::uint64_t, kSurvivors> kept{};
  size_t size = 0;
  chosen_.clear();
  for (const Passed& each : passed) {
    const std::uint64_t words = WordsOf(search, outlines[each.outline]);
    const bool is_twin = std::ranges::count(std::span(kept).first(size), words) > 0;
    if (is_twin || size < kSurvivors) {
      if (!is_twin) kept[size++] = words;
      chosen_.push_back(outlines[each.outline]);
    } else {
      selection.best_left_out = std::max(selection.best_left_out, each.score);
    }
  }
  selection.outlines = chosen_;
  return selection;
}

}  // namespace wordkin
