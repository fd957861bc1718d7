#include "hybrid/pipeline/path_filter.h"

#include <algorithm>

#include "hybrid/ranking/path_features.h"

namespace wordkin {

PathFilter::PathFilter(const Grammar& grammar, const Lexicon& lexicon,
                       const NarrowModel::Paths& model)
    : weights_(model.marks), is_in_search_(lexicon.added() == nullptr) {
  const std::span fingerprints = grammar.fingerprints();
  for (int rule = 0; rule < std::ssize(grammar.rules()); ++rule) {
    const std::uint32_t key = RuleKey(grammar, rule);
    // An exception may always write an unknown word.
    guessing_.insert(guessing_.end(), {!std::ranges::binary_search(model.not_guessing, key), 1});
    Edit& edit = edits_.emplace_back(Edit::kNone);
    if (!fingerprints.empty() &&
        !std::ranges::binary_search(model.fingerprints, fingerprints[rule]))
      edit = Edit::kChanged;
    if (!std::ranges::binary_search(model.rules, key)) edit = Edit::kNew;
    is_in_search_ &= edit == Edit::kNone;
  }
}

Lattice::Input PathFilter::InputFor(PathFilter* filter, Candidates& candidates) {
  Lattice::Input input{candidates.word.folded, candidates.slot};
  candidates.forbidden.clear();
  if (filter == nullptr || filter->weights_.empty()) return input;
  SetMarkRows(candidates, filter->rows_);
  ForbidMarks(filter->weights_, filter->rows_, candidates.forbidden);
  if (filter->is_in_search_) input.forbidden = candidates.forbidden;
  return input;
}

std::span<const std::uint8_t> PathFilter::Guessing(const PathFilter* filter) {
  if (filter == nullptr || !filter->is_in_search_) return {};
  return filter->guessing_;
}

bool PathFilter::Allows(const Candidates& candidates, const LatticeSearch& search,
                        const Lattice::Outline& outline) {
  if (!outline.last.known && guessing_[outline.tag - kFirstTag] == 0) return false;
  marks_.resize(candidates.forbidden.size());
  if (!marks_.empty()) search.MarksOf(outline, marks_);
  return std::ranges::equal(marks_, candidates.forbidden,
                            [](int marks, int forbidden) { return (marks & forbidden) == 0; });
}

}  // namespace wordkin
