// The stage "rescore": the network scores the likely candidates and proposes others. For the neural
// system it finds all candidates by itself.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/rank.h"

namespace wordkin {

// One thread's.
class Rescorer {
 public:
  using States = std::span<WordState* const>;

  // If `refereed`, it searches a little deeper, to notice what another back end might find.
  Rescorer(const Pack& pack, const Backend& backend, bool refereed, Combiner& combiner);

  // It is quickest if the words are sorted by length.
  void Run(const Request& request, States states);

 private:
  States StartBatch(States states);
  // A quick search decides the best answer. A deep one, when more are asked for, only adds those.
  void SearchQuickly(const Request& request, States batch);
  void SearchDeeply(const Request& request, States batch);
  void Decode(States batch);

  size_t batch_size_;
  float slack_;
  Search search_;
  Constraint in_lexicon_;
  Combiner& combiner_;
  // These are kept for their memory.
  std::vector<Query> queries_;
  std::vector<ScoreRequest*> requests_;
};

}  // namespace wordkin
