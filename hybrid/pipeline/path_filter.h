// What the narrow stages have learned to leave out of a lattice: marks at unlikely letters, and
// unknown words from rules whose guesses seldom win.
#pragma once

#include <span>
#include <vector>

#include "hybrid/ranking/mark_features.h"
#include "hybrid/ranking/narrow_model.h"

namespace wordkin {

// One thread's, for one grammar.
class PathFilter {
 public:
  enum class Edit : std::uint8_t { kNone, kChanged, kNew };

  // The model must outlive the filter.
  PathFilter(const Grammar& grammar, const Lexicon& lexicon, const NarrowModel::Paths& model);

  // The search applies the filter itself, unless rules or words are not those of the training. It
  // must then show the paths that the filter would hide, and the caller asks Allows about each.
  bool is_in_search() const { return is_in_search_; }

  // The arguments of Lattice::Search, with a filter or with null. The first sets
  // Candidates::forbidden.
  static Lattice::Input InputFor(PathFilter* filter, Candidates& candidates);
  static std::span<const std::uint8_t> Guessing(const PathFilter* filter);

  bool Allows(const Candidates& candidates, const LatticeSearch& search,
              const Lattice::Outline& outline);
  Edit EditOf(int rule) const { return edits_[rule]; }

 private:
  std::span<const std::uint32_t> weights_;
  std::vector<std::uint8_t> guessing_;
  std::vector<Edit> edits_;
  bool is_in_search_;
  std::vector<MarkRows> rows_;
  std::vector<std::uint8_t> marks_;
};

}  // namespace wordkin
