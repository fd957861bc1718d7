// Judges, letter by letter, where in a word a parent may start, end or differ from it. The search
// then tries none of that elsewhere.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "hybrid/pipeline/candidates.h"

namespace wordkin {

// A row holds a small weight for each of these marks, in so many bits, so that one sum adds all.
inline constexpr std::uint8_t kJudgedMarks[] = {kOpen, kClose, Move::kChanges};
inline constexpr int kMarkBits = 10;

// The rows that count at one letter.
using MarkRows = std::array<std::uint16_t, 8>;
inline constexpr int kHeaviestMark = (1 << kMarkBits) / std::tuple_size_v<MarkRows> - 1;

// Of a word that has been located both ways.
void SetMarkRows(const Candidates& candidates, std::vector<MarkRows>& rows);

// The sum of the weights for one of kJudgedMarks.
inline std::uint32_t MarkScore(std::span<const std::uint32_t> weights, const MarkRows& rows,
                               size_t mark) {
  std::uint32_t sum = 0;
#pragma GCC unroll 8
  for (const std::uint16_t row : rows) sum += weights[row];
  return sum >> (kMarkBits * mark) & ((1 << kMarkBits) - 1);
}

// Sets Lattice::Input::forbidden. After the rows, `weights` has the least score that is allowed.
void ForbidMarks(std::span<const std::uint32_t> weights, std::span<const MarkRows> rows,
                 std::vector<std::uint8_t>& forbidden);

}  // namespace wordkin
