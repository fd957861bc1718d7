#include "hybrid/pipeline/select.h"

#include <algorithm>
#include <cmath>

#include "hybrid/pipeline/casing.h"
#include "hybrid/ranking/features.h"

namespace wordkin {
namespace {

// The most sets of words to keep, and how far behind the best, or behind 0, their paths may be.
constexpr size_t kSurvivors = 4;
constexpr float kMargin = 4;
// A hidden path of a rule that was changed counts if it is this close to the best.
constexpr float kChangedMargin = 2;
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

bool HasAddedWord(const Lexicon& lexicon, const LatticeSearch& search,
                  const Lattice::Outline& outline) {
  for (const auto* part = &outline.last; part->count > 0; part = &search.part(part->previous)) {
    if (IsAdded(lexicon, part->entry)) return true;
  }
  return false;
}

}  // namespace

// Gives the paths that the filter hides the lowest score, and returns Selection::is_new.
bool PathSelector::Filter(const Candidates& candidates, const LatticeSearch& search, size_t word) {
  using Edit = PathFilter::Edit;
  float best = kLowest, best_changed = 2 * kLowest;
  for (float* score = scores_.data(); const Lattice::Outline& outline : search.outlines(word)) {
    const Edit edit = filter_.EditOf(RuleOf(outline.tag));
    if (edit == Edit::kNew || HasAddedWord(candidates.lexicon, search, outline)) return true;
    best = std::max(best, *score);
    if (!filter_.Allows(candidates, search, outline)) {
      if (edit == Edit::kChanged) best_changed = std::max(best_changed, *score);
      *score = -INFINITY;
    }
    ++score;
  }
  return best_changed >= best - kChangedMargin;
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
  }
  selection.is_new = !filter_.is_in_search() && Filter(candidates, search, word);
  for (size_t i = 0; i < outlines.size(); ++i)
    selection.best = std::max(selection.best, scores_[i]);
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
