// Edit scripts: the network's output language. A script walks a cursor along the input word. Each
// action copies up to a position, skips up to a position, inserts a letter or ends a part, so
// Handschuh becomes Hand Schuh in four steps, and letters never seen in training are copied.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/letters.h"

namespace wordkin {

// An output is folded text in which a mark follows each part. The mark says whether another part
// follows, and whether the part's first letter differs in case from the input's first letter.
// Marks are control characters, which no Word holds.
inline constexpr int kMarks = 4;
inline char32_t Mark(bool last, bool other_case) { return (last ? 2 : 0) + (other_case ? 1 : 0); }
inline bool IsMark(char32_t letter) { return letter < kMarks; }
inline bool IsLastMark(char32_t letter) { return IsMark(letter) && letter >= 2; }

struct Query {
  LettersView folded;  // Not empty.
  Casing casing = Casing::kLower;
  int task = 0;  // See Vocabulary::Task.
};

using Script = std::vector<int>;

// Numbers the network's input tokens and actions.
//   tokens    marks (unused), unknown, letters, then casings, then tasks
//   actions   marks, unknown, letters, then copy and skip for position 0, for position 1, ...
class Vocabulary {
 public:
  static constexpr int kUnknown = kMarks;
  static constexpr int kRetrieve = 0;

  Vocabulary(LettersView letters, std::vector<std::string> slots);

  LettersView letters() const { return LettersView(emitted_).substr(kFirstLetter); }
  const std::vector<std::string>& slots() const { return slots_; }
  // The number of actions that write one mark or letter, rounded up to fill vectors.
  int emissions() const { return emissions_; }
  int tokens() const { return TaskToken(static_cast<int>(slots_.size()) + 2); }

  // The task of deriving a slot. Slots that a grammar gained after training share a spare one.
  int Task(std::string_view slot) const;
  int Letter(char32_t letter) const {
    return letter < common_numbers_.size() ? common_numbers_[letter] : FindLetter(letter);
  }
  int CasingToken(Casing casing) const { return emissions_ + static_cast<int>(casing); }
  int TaskToken(int task) const { return emissions_ + 3 + task; }

  // What the decoder reads after an action: the emission, or the kind of move. Before the first
  // action it reads the task's token.
  int Echo(int action) const { return action < emissions_ ? action : emissions_ + action % 2; }
  int CursorAfter(int action, int cursor) const {
    return action < emissions_ ? cursor : (action - emissions_) / 2;
  }
  // False for the unknown letter and for padding.
  bool CanRun(int action) const {
    return action >= emissions_ || (action != kUnknown && std::cmp_less(action, emitted_.size()));
  }
  // What an action that can run writes, with the cursor at this place in the input.
  LettersView Written(LettersView input, int cursor, int action) const {
    if (action < emissions_) return {&emitted_[action], 1};
    return action % 2 == 0 ? input.substr(cursor, CursorAfter(action, cursor) - cursor) : U"";
  }

  void AppendScript(LettersView input, LettersView output, Script& script) const;

 private:
  static constexpr int kFirstLetter = kUnknown + 1;

  int FindLetter(char32_t letter) const;

  Letters emitted_;                                // By action.
  std::vector<std::pair<char32_t, int>> numbers_;  // Sorted.
  std::vector<int> common_numbers_;                // By letter.
  std::vector<std::string> slots_;
  int emissions_;
};

}  // namespace wordkin
