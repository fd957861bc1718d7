// The ways in which a grammar relates one word to others: word ∘ grammar ∘ lexicon, composed on the
// fly. The lexicon has a way out for words that it lacks, which the caller may charge for.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"
#include "fst/runner.h"

namespace wordkin {

// Letters [begin, end) of a word.
struct Span {
  bool operator==(const Span&) const = default;

  int begin = 0;
  int end = 0;
};

// One thread's. It is much quicker on its second word than on its first.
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
    bool known = false;  // The lexicon has all its outputs.
    float weight = 0;
  };

  enum class Pruning : std::uint8_t {
    kNone,
    // Guesses little: an unknown parent differs from the word only at the word's end, and of
    // parents written solid only one is unknown. Otherwise any word would split anywhere.
    kWildGuesses,
  };

  // Another toolkit's transducer has no marks to prune by, and mostly knows its own stems.
  static Pruning UsualPruning(const Grammar& grammar) {
    return grammar.has_imports() ? Pruning::kNone : Pruning::kWildGuesses;
  }

  Lattice();

  // Each replaces the lattice, and fails only if the grammar gives the word millions of paths. It
  // is then empty.
  absl::Status Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                        Pruning pruning);
  absl::Status Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded, int slot);

  std::span<const Path> paths() const { return std::span(paths_).first(size_); }
  // Those of the paths, in any order.
  std::span<const Entry* const> entries() const { return entries_; }
  LettersView Spelling(const Output& output) const {
    return {text_.data() + output.text.begin, text_.data() + output.text.end};
  }
  // Whether the path writes just these folded words.
  bool Writes(const Path& path, std::span<const Letters> words) const;

 private:
  template <bool kAnalyzing>
  class Follower;

  static constexpr int kMaxWritten = 4 * kMaxWordLength;

  // Whole words of 32 bits, which are the quickest to copy and change.
  struct Trail {
    Lexicon::Cursor cursor;
    float weight = 0;
    int written = 0;
    std::uint32_t share = 0;  // Its beginning in the low half, its end in the high one.
    std::uint32_t facts = 0;  // See Follower.
  };

  std::vector<Path> paths_;
  size_t size_ = 0;  // Of the paths in use.
  std::vector<const Entry*> entries_;
  Letters text_;
  // For the next word, these keep their buffers and what they have laid out.
  Runner<Trail> analyzer_;
  Runner<Trail> generator_;
  Letters input_;
  Letters written_;
  std::vector<Label> labels_;
};

}  // namespace wordkin
