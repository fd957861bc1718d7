// Words for the narrow stages to learn from, in about the mixture that users ask for: entries of
// the lexicon, the training words, and new words that are made like those.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hybrid/pack.h"
#include "tools/training/dataset.h"

namespace wordkin {

struct UnlabelledWord {
  enum class Source : std::uint8_t {
    kTraining,
    kAnalogy,
    kCommon,   // A dictionary form, chosen by its frequency.
    kLemma,    // Any of them.
    kEntry,    // Any entry of the lexicon.
    kSpliced,  // A training word with another start, as if its parent were unknown.
    kGarbled,  // Halves of two entries, like the misprints among a corpus's rarest words.
  };

  auto operator<=>(const UnlabelledWord&) const = default;

  std::string word;
  int slot = -1;
  Source source = Source::kTraining;
};

// At most `count`, distinct and in random order.
std::vector<UnlabelledWord> DrawWords(const Pack& pack, std::span<const Example> examples,
                                      Task task, size_t count, std::uint64_t seed);

}  // namespace wordkin
