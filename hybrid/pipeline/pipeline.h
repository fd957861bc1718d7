// One thread's way from words to answers, for `retrieve`, `derive`, `explain` and training alike.
// docs/architecture.md follows a word through it. It takes many words through each stage, whose
// tables then stay in the processor's cache.
#pragma once

#include <deque>
#include <optional>
#include <span>
#include <vector>

#include "hybrid/pipeline/prune.h"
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
  void Guess(const Request& request);

  const Pack& pack_;
  Lattice lattice_;
  Pruner pruner_;
  Combiner combiner_;
  std::optional<Rescorer> rescorer_;
  std::deque<WordState> memory_;
  std::vector<WordState*> states_;
  std::vector<WordState*> open_;
};

}  // namespace wordkin
