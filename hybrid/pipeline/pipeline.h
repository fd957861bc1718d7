// One thread's way from words to answers, for `retrieve`, `derive`, `explain` and training alike.
// docs/architecture.md follows a word through it. It takes many words through each stage, whose
// tables then stay in the processor's cache.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "hybrid/pipeline/rank_narrowly.h"
#include "hybrid/pipeline/rescore.h"

namespace wordkin {

class Pipeline {
 public:
  // The back end is null if the pack has no network. Rescorer explains `refereed`.
  Pipeline(const Pack& pack, const Backend* backend, bool refereed);

  // Returns a finished state for each cell, which lasts until the next call.
  std::span<WordState* const> Run(const Request& request, std::span<const Cell> cells);

 private:
  // Leaves the words that are to be guessed in `open_`.
  void Settle(const Request& request);
  // Calls `use` with each open word and its place in the lattice, or fails the word. Only the
  // narrow stages have a filter.
  void Generate(const Request& request, PathFilter* filter,
                absl::FunctionRef<void(WordState&, size_t)> use);
  // Leaves the words that need the later stages in `open_`.
  void RankNarrowly(const Request& request);
  void RankWidely(const Request& request);
  void Rescore(const Request& request);

  const Pack& pack_;
  Locator locator_;
  Lattice narrow_lattice_{Lattice::Order::kByMarks};
  Lattice lattice_;
  std::vector<Lattice::Input> inputs_;
  std::array<std::optional<NarrowStages>, kTaskNames.size()> narrow_;
  Pruner pruner_;
  Combiner combiner_;
  std::optional<Rescorer> rescorer_;
  std::deque<WordState> memory_;
  std::vector<WordState*> states_;
  std::vector<WordState*> open_;
};

}  // namespace wordkin
