// The labels on the arcs of a compiled grammar. A letter's label is its code point.
//
// The base tape holds the parents, with kJoin between them. The word tape holds the word, with
// each parent's share between kOpen and kClose. A path ends with its rule's tag on both tapes.
//   base   pflaume  JOIN  baum                   TAG
//   word   OPEN pflaume CLOSE n OPEN baum CLOSE  TAG
#pragma once

#include <cstdint>
#include <vector>

namespace wordkin {

using Label = std::int32_t;
using Labels = std::vector<Label>;

inline constexpr Label kEpsilon = 0;
inline constexpr Label kOpen = 1;
inline constexpr Label kClose = 2;
inline constexpr Label kJoin = 3;
inline constexpr Label kOther = 4;  // Any letter outside the alphabet; it is only ever copied.
inline constexpr Label kFirstSlot = 0x110000;
inline constexpr Label kFirstTag = 0x200000;

inline Label Tag(int rule, bool exception) { return kFirstTag + 2 * rule + (exception ? 1 : 0); }
inline int RuleOf(Label tag) { return (tag - kFirstTag) / 2; }
inline bool IsException(Label tag) { return tag % 2 == 1; }

// Whether an arc with this input label reads nothing from the user's text.
inline bool IsSilent(Label label) {
  return static_cast<std::uint32_t>(label - kOther) >= kFirstTag - kOther;
}

}  // namespace wordkin
