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

  // Each replaces the lattice, and fails only if the grammar gives the word millions of paths.
  absl::Status Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                        Pruning pruning);
  absl::Status Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded, int slot);

  std::span<const Path> paths() const { return paths_; }
  // Those that the search met, in any order.
  std::span<const Entry* const> entries() const { return entries_; }
  LettersView Spelling(const Output& output) const {
    return {text_.data() + output.text.begin, text_.data() + output.text.end};
  }
  // Whether the path writes just these folded words.
  bool Writes(const Path& path, std::span<const Letters> words) const;

 private:
  template <bool kAnalyzing>
  class Follower;

  static constexpr int kMaxDepth = 4 * kMaxWordLength;

  struct Trail {
    Lexicon::Cursor cursor;
    float weight = 0;
    std::uint16_t written = 0;
    std::uint16_t part_begin = 0;
    std::uint16_t share_begin = 0;
    std::uint16_t share_end = 0;
    std::uint8_t part = 0;
    bool known = true;
    bool guessed = false;  // An earlier parent, written solid with this one, is unknown.
    bool altered = false;  // This parent has a letter that the word has not.
  };

  std::vector<Path> paths_;
  std::vector<const Entry*> entries_;
  Letters text_;
  size_t text_size_ = 0;
  // For the next word, these keep their buffers and what they have laid out.
  Runner<Trail> analyzer_{kMaxDepth};
  Runner<Trail> generator_{kMaxDepth};
  Letters input_;
  Letters written_ = Letters(kMaxDepth + 1, 0);
  std::vector<Label> labels_;
};

}  // namespace wordkin
