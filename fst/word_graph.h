// A set of words as two minimal automata: one reads a word from its start and numbers the words
// alphabetically, the other reads from its end. A step takes constant time and no branch.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "fst/letter_code.h"

namespace wordkin {

// Points into the bytes that it was parsed from. A default one holds no word.
class WordGraph {
 public:
  // The place that a string of letters leads to. A default one is dead.
  struct Cursor {
    // Some word starts with the string.
    bool alive() const { return (state | (tally & 1)) != 0; }
    bool at_word() const { return (tally & 1) != 0; }
    // Words that sort before the string, or equal it.
    std::uint32_t passed() const { return tally / 2; }

    std::uint32_t state = 0;  // 0 where no word goes on.
    std::uint32_t tally = 0;
  };

  // Appends the sections that Take removes. The words are sorted, distinct and not empty.
  // Without `both_ways`, no word leads on from BackwardStart.
  static absl::Status Compile(std::span<const Letters> words, std::string& bytes,
                              bool both_ways = true);
  static absl::StatusOr<WordGraph> Take(std::string_view& bytes);

  Cursor Start() const { return {roots_[0]}; }
  Cursor BackwardStart() const { return {roots_[1]}; }

  Cursor Step(Cursor cursor, char32_t letter) const {
    const unsigned digit = code_.Single(letter);
    return digit < LetterCode::kBase ? StepDigit(cursor, digit) : StepRare(cursor, letter);
  }

  void Prefetch(Cursor cursor) const {
    __builtin_prefetch(&cells_[cursor.state]);
    __builtin_prefetch(&cells_[cursor.state + 2]);
  }

  // The number of words that start with the cursor's string, and go on.
  std::uint32_t Longer(Cursor cursor) const { return cells_[cursor.state + 1] >> kBeforeShift; }

  // Appends what follows the cursor's string in the word with this number, which starts with it.
  void Complete(Cursor cursor, size_t number, Letters& letters) const;

  // Visits the first `count` words in order.
  void ForEach(size_t count, absl::FunctionRef<void(LettersView)> visit) const;

 private:
  class Builder;

  // A state is a row of cells: a bit for each digit that leaves it, then an arc for each bit. From
  // its lowest bit up, an arc holds its target, whether it ends a word, and how many words leave
  // the state by earlier arcs. The first arc, for which that is none, has the state's total there.
  using Cell = std::uint64_t;
  static constexpr int kEndsShift = 32;
  static constexpr int kBeforeShift = 33;
  // Empty cells at the end, so that the row of any state before them lies inside the array.
  static constexpr size_t kPadding = LetterCode::kBase + 1;
  static constexpr Cell kNoCells[kPadding + 1] = {};

  std::uint32_t Target(Cell arc) const { return std::min(static_cast<std::uint32_t>(arc), last_); }

  Cursor StepDigit(Cursor cursor, unsigned digit) const {
    const Cell digits = cells_[cursor.state];
    const int rank = std::popcount(digits & ((Cell{1} << digit) - 1));
    const Cell found = -((digits >> digit) & 1);
    const Cell arc = cells_[cursor.state + 1 + rank] & found;
    const std::uint32_t ends = (arc >> kEndsShift) & 1;
    const std::uint32_t before = (arc >> kBeforeShift) & -static_cast<Cell>(rank != 0);
    return {Target(arc), 2 * (cursor.passed() + before + ends) + ends};
  }
  Cursor StepRare(Cursor cursor, char32_t letter) const;
  void Enumerate(std::uint32_t state, std::string& digits, size_t& left,
                 absl::FunctionRef<void(std::string_view)> visit) const;

  const Cell* cells_ = kNoCells;
  std::uint32_t last_ = 0;  // Targets are checked where they are used: all would slow every start.
  std::uint32_t roots_[2] = {};
  LetterCode code_;
};

}  // namespace wordkin
