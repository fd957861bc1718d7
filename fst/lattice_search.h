// Finds the paths of word ∘ grammar ∘ lexicon for several words at once. Each step reads an arc and
// a state of the lexicon, which are seldom in the processor's cache. So the search is breadth
// first: it asks for them a round before it needs them, and takes no branch that depends on them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fst/arc_index.h"
#include "fst/grammar.h"
#include "fst/lexicon.h"

namespace wordkin {

// One thread's. A word's paths, and their order, do not depend on the other words.
class LatticeSearch {
 public:
  struct Input {
    LettersView folded;
    int slot = -1;  // Negative in analysis. One search goes in one direction.
    // Empty, or for each letter in analysis: marks that no move may have there (see Move).
    std::span<const std::uint8_t> forbidden;
  };

  enum class Pruning : std::uint8_t {
    kNone,
    // Guesses little: an unknown parent differs from the word only at the word's end, and of
    // parents written solid only one is unknown. Otherwise any word would split anywhere.
    kWildGuesses,
    // Also, parents written solid are all known, and a short one among the first is common.
    kCompoundGuesses,
  };

  // One arc of a path.
  struct Step {
    std::uint32_t previous = 0;  // 0 before the first.
    std::uint32_t move = 0;
  };

  // A word that a path writes.
  struct Part {
    const Entry* entry = nullptr;  // Null where the lexicon lacks it.
    std::uint32_t previous = 0;    // For part(); 0 before the first.
    std::uint16_t size = 0;
    std::uint8_t count = 0;  // Of the parts up to this one.
    bool known = true;       // The lexicon has all of those.
  };

  // A path whose letters are not yet spelt out.
  struct Outline {
    Part last;
    const Ending* ending = nullptr;  // What follows its last step.
    std::uint32_t step = 0;
    Label tag = kEpsilon;
    float weight = 0;
  };

  // Of a word's paths. That of the arcs puts shorter stems first, and the combiner has learned to
  // rely on it for paths of equal cost. The other is quicker, most of all with forbidden marks.
  using Order = ArcIndex::Order;

  explicit LatticeSearch(Order order);
  LatticeSearch(LatticeSearch&&) noexcept;
  LatticeSearch& operator=(LatticeSearch&&) noexcept;
  ~LatticeSearch();

  // Takes up to 65,535 words. Returns false, with no paths, if the words together take millions of
  // steps. `guessing` is empty, or says for each tag, from kFirstTag on, whether its paths may
  // write unknown words.
  bool Run(const Grammar& grammar, const Lexicon& lexicon, std::span<const Input> inputs,
           Pruning pruning, std::span<const std::uint8_t> guessing = {});

  // Sets, for each letter of an analysed word, the marks that this path of it has there.
  void MarksOf(const Outline& outline, std::span<std::uint8_t> marks) const;

  std::span<const Outline> outlines(size_t word) const {
    return {outlines_.data() + bounds_[word], outlines_.data() + bounds_[word + 1]};
  }
  const Part& part(std::uint32_t index) const { return parts_[index]; }
  const Step& step(std::uint32_t index) const { return steps_[index]; }
  const Move& move(std::uint32_t index) const { return moves_[index]; }

 private:
  class Rounds;
  template <class Walker>
  class RoundsOver;

  // A place in one of the inputs.
  struct Position {
    Rest rest;
    char32_t letter = 0;
    std::uint16_t word = 0;
    std::uint8_t forbidden = 0;
  };

  void SetPositions(const Grammar& grammar, const Transducer& transducer,
                    std::span<const Input> inputs);

  // These keep their memory, and what they have laid out.
  std::array<ArcIndex, 2> arcs_;                   // By direction.
  std::array<std::unique_ptr<Rounds>, 2> rounds_;  // Without added words, and with.
  const Move* moves_ = nullptr;
  std::vector<Position> positions_;
  std::vector<std::uint32_t> starts_;  // Of each word's positions.
  std::vector<Step> steps_;
  std::vector<Part> parts_;
  std::vector<Outline> outlines_;
  std::vector<std::uint32_t> bounds_;  // Of each word's outlines.
};

}  // namespace wordkin
