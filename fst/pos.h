// Parts of speech, as grammars, lexicons and results name them.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace wordkin {

// Bit i stands for kPosNames[i].
using PosSet = std::uint8_t;

inline constexpr std::array<std::string_view, 8> kPosNames = {
    "noun", "verb", "adjective", "adverb", "name", "numeral", "other", "inflected"};

inline constexpr PosSet kNoun = 1 << 0;
inline constexpr PosSet kVerb = 1 << 1;
inline constexpr PosSet kAdjective = 1 << 2;
inline constexpr PosSet kAdverb = 1 << 3;
inline constexpr PosSet kName = 1 << 4;
// Not a part of speech, but the lexicon's mark on a form of another lemma.
inline constexpr PosSet kInflected = 1 << 7;
inline constexpr PosSet kAnyPos = kInflected - 1;

inline std::optional<PosSet> ParsePos(std::string_view name) {
  const auto* found = std::ranges::find(kPosNames, name);
  if (found == kPosNames.end()) return std::nullopt;
  return 1 << (found - kPosNames.begin());
}

// Names in any letter case or tags of Universal Dependencies, with spaces between them.
absl::StatusOr<PosSet> ParsePosCell(std::string_view cell);

inline std::vector<std::string_view> PosNames(PosSet set) {
  std::vector<std::string_view> names;
  for (; set != 0; set &= set - 1) names.push_back(kPosNames[std::countr_zero(set)]);
  return names;
}

// The name of the first member; empty where the set says nothing.
inline std::string_view PosName(PosSet set) {
  set &= kAnyPos;
  return set == 0 || set == kAnyPos ? "" : kPosNames[std::countr_zero(set)];
}

// Whether a word with the parts of speech `have` can serve where `wanted` is asked for. A name
// serves as a noun, and a word of unknown part of speech as anything.
inline bool Serves(PosSet have, PosSet wanted) {
  if ((wanted & kNoun) != 0) wanted |= kName;
  return (have & kAnyPos) == 0 || (have & wanted) != 0;
}

}  // namespace wordkin
