// Guesses the lemma of a form that the lexicon lacks, from the forms that end like it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "text/word.h"

namespace wordkin {

// Turns a form into its lemma: `strip` letters go from its end, and `add` takes their place.
struct Reduction {
  static Reduction Between(LettersView form, LettersView lemma);

  Letters Apply(LettersView form) const;
  bool empty() const { return strip == 0 && add.empty(); }

  size_t strip = 0;
  LettersView add;
};

// Points into the bytes that it was parsed from. A default one guesses nothing.
class LemmaGuesser {
 public:
  struct Guess {
    Reduction reduction;
    int percent = 0;  // Of the words with this ending.
  };

  struct Inflection {
    Letters form;
    Letters lemma;  // The same, for a dictionary form.
  };

  // Appends the sections that Take removes.
  static void Compile(std::vector<Inflection> inflections, std::string& bytes);
  static absl::StatusOr<LemmaGuesser> Take(std::string_view& bytes);

  // For the longest ending that enough words share, likeliest first. One may be empty.
  absl::InlinedVector<Guess, 4> Guesses(LettersView folded) const;

 private:
  class Compiler;

  struct Row {
    std::uint64_t ending = 0;  // A hash; rows are sorted by it.
    std::uint32_t add_begin = 0;
    std::uint8_t add_size = 0;
    std::uint8_t strip = 0;
    std::uint16_t percent = 0;
  };

  std::span<const Row>::iterator FirstRow(std::uint64_t ending) const;

  std::span<const Row> rows_;
  LettersView text_;
};

}  // namespace wordkin
