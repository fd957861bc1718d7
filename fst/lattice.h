// The ways in which a grammar relates one word to others: word ∘ grammar ∘ lexicon, composed on the
// fly. The lexicon has a way out for words that it lacks, which the caller may charge for.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "fst/grammar.h"
#include "fst/lattice_search.h"
#include "fst/lexicon.h"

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

  using Pruning = LatticeSearch::Pruning;
  using Order = LatticeSearch::Order;

  Lattice() : Lattice(Order::kOfArcs) {}
  explicit Lattice(Order order) : search_(order) {}

  // Another toolkit's transducer has no marks to prune by, and mostly knows its own stems.
  static Pruning UsualPruning(const Grammar& grammar) {
    return grammar.has_imports() ? Pruning::kNone : Pruning::kWildGuesses;
  }

  // Each replaces the lattice, and fails only if the grammar gives the word millions of paths. It
  // is then empty.
  absl::Status Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                        Pruning pruning);
  absl::Status Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded, int slot);

  // The same in two steps, which is quicker for many words, or where few paths are wanted. The
  // first fails if the words together have too many paths. The inputs must last until its next
  // call.
  using Input = LatticeSearch::Input;
  using Outline = LatticeSearch::Outline;
  absl::Status Search(const Grammar& grammar, const Lexicon& lexicon, std::span<const Input> inputs,
                      Pruning pruning, std::span<const std::uint8_t> guessing = {});
  const LatticeSearch& search() const { return search_; }
  // Sets the paths to these outlines of one of the words.
  absl::Status Spell(size_t word, std::span<const Outline> outlines);

  std::span<const Path> paths() const { return std::span(paths_).first(size_); }
  LettersView Spelling(const Output& output) const {
    return {text_.data() + output.text.begin, text_.data() + output.text.end};
  }
  // Whether the path writes just these folded words.
  bool Writes(const Path& path, std::span<const Letters> words) const;

 private:
  absl::Status Find(const Grammar& grammar, const Lexicon& lexicon, const Input& input,
                    Pruning pruning);
  // Sets the texts and shares of the path up to this step.
  void Replay(const Input& input, std::uint32_t step, Path& path);

  LatticeSearch search_;
  std::span<const Input> inputs_;
  std::vector<Path> paths_;
  size_t size_ = 0;  // Of the paths in use.
  Letters text_;
  int text_size_ = 0;
  std::vector<const Move*> steps_;
};

}  // namespace wordkin
