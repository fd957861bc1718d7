// The ways in which a grammar relates one word to others: word ∘ grammar ∘ lexicon, composed on the
// fly. The lexicon has a way out for words that it lacks, which the caller may charge for.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"

namespace wordkin {

// Letters [begin, end) of a word.
struct Span {
  bool operator==(const Span&) const = default;

  int begin = 0;
  int end = 0;
};

class Lattice {
 public:
  // One word that a path writes: a parent, or the derived word.
  struct Output {
    Span text;                     // For Spelling().
    const Entry* entry = nullptr;  // Null where the lexicon lacks it.
    Span share;                    // The parent's place in the word; empty in an exception.
  };

  struct Path {
    std::span<const Output> outputs() const { return std::span(slots).first(size); }

    std::array<Output, kMaxParents> slots;
    size_t size = 0;
    int rule = 0;
    bool exception = false;
    float weight = 0;
  };

  enum class Pruning : std::uint8_t {
    kNone,
    // Guesses little: an unknown parent differs from the word only at the word's end, and of
    // parents written solid only one is unknown. Otherwise any word would split anywhere.
    kWildGuesses,
  };

  // Each replaces the lattice, and fails only if the grammar gives the word millions of paths.
  absl::Status Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                        Pruning pruning);
  absl::Status Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded, int slot);

  const std::vector<Path>& paths() const { return paths_; }
  LettersView Spelling(const Output& output) const {
    return LettersView(text_).substr(output.text.begin, output.text.end - output.text.begin);
  }
  // Whether the path writes just these folded words.
  bool Writes(const Path& path, std::span<const Letters> words) const;

 private:
  class Walker;

  std::vector<Path> paths_;
  Letters text_;
  // The walker's buffers, kept for the next word.
  Letters input_;
  Letters written_;
  std::vector<Label> labels_;
  std::vector<Transducer::Rest> rests_;
};

}  // namespace wordkin
