// Gives the tokens of a chunk their annotations, and analyses each type once.
#pragma once

#include <optional>

#include "absl/functional/function_ref.h"
#include "corpus/format.h"
#include "hybrid/answer_cache.h"

namespace wordkin {

// Safe to share between threads.
class Tagger {
 public:
  using Render = absl::FunctionRef<std::string(std::span<const Answer>)>;

  // `analyzer` must outlive the tagger.
  Tagger(const TokenAnalyzer& analyzer, bool cache) : analyzer_(analyzer) {
    if (cache) cache_.emplace();
  }

  // Calls with the same `style` render alike. A token that is no text becomes a problem of the
  // chunk, and one that is past a limit is left alone and counted.
  absl::Status Tag(Chunk& chunk, char style, Render render);

 private:
  const TokenAnalyzer& analyzer_;
  std::optional<AnswerCache> cache_;
};

}  // namespace wordkin
