// What the later stages of a pack think of unlabelled words, for the narrow ones to learn from.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "hybrid/pipeline/candidates.h"
#include "tools/training/unlabelled_words.h"

namespace wordkin {

struct TaughtWord {
  struct Belief {
    std::uint64_t letters = 0;  // From LettersKey.
    std::uint32_t cases = 0;    // A bit for each word that starts with a capital.
    float probability = 0;
  };

  // The probability that this system gives the candidate.
  float Of(System system, const Candidate& candidate) const;
  // What a better answer for this word is worth, for the time that it takes.
  float Worth() const;

  Word word;  // The lemma that was analysed.
  int slot = -1;
  UnlabelledWord::Source source{};
  std::array<std::vector<Belief>, 2> beliefs;  // By System, best first.
};

// Of the folded words that a candidate or a path proposes.
std::uint64_t LettersKey(std::span<const LettersView> words);

// Leaves out the words that the pack refuses.
absl::StatusOr<std::vector<TaughtWord>> Teach(const Pack& pack, Task task,
                                              std::span<const UnlabelledWord> words);

}  // namespace wordkin
