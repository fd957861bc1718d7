#include "hybrid/ranking/mark_features.h"

#include <algorithm>

#include "hybrid/ranking/evidence.h"
#include "hybrid/ranking/narrow_model.h"

namespace wordkin {
namespace {

constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
constexpr std::uint64_t kThreeLetters = (std::uint64_t{1} << 63) - 1;
constexpr std::uint64_t kLetter = (1 << 21) - 1;
constexpr size_t kLongestSuffix = 6;
constexpr size_t kLongestPrefix = 5;
constexpr size_t kShortestHead = 3;

std::uint16_t RowOf(std::uint64_t feature, std::uint64_t value) {
  return ((value + feature * 0xD6E8FEB86659FD93) * kOdd) >> (64 - std::countr_zero(kMarkRows));
}

std::uint64_t Capped(size_t value, size_t most) { return std::min(value, most); }

}  // namespace

void SetMarkRows(const Candidates& candidates, std::vector<MarkRows>& rows) {
  const LettersView word = candidates.word.folded;
  const Location::Side* const starts = candidates.location.starts.data();
  const Location::Side* const ends = candidates.location.ends.data();
  const size_t size = word.size();
  rows.resize(size);
  // The next three letters, nearest lowest; all that follow; and where the rest is a word.
  std::uint64_t after = 0, suffix = 0, rests = 0;
  size_t head = size;
  for (size_t at = size; at-- > 0;) {
    const size_t left = size - at;
    after = (after << 21 | word[at]) & kThreeLetters;
    suffix = (suffix + word[at]) * kOdd;
    rests = rests << 1 | ends[at].is_word;
    head = (ends[at].is_word & (left >= kShortestHead) & (at > 0)) != 0 ? at : head;
    const std::uint64_t before = at == 0 ? 0 : word[at - 1];
    const std::uint64_t here = Magnitude(ends[at].longer);
    MarkRows& own = rows[at];
    own[0] = RowOf(0, left <= kLongestSuffix ? suffix : after);
    own[1] = RowOf(1, (after << 22 | before) ^ Capped(left, 5) << 17);
    own[2] = RowOf(2, (rests & 7) | starts[at].is_word << 3 | Capped(left, 7) / 2 << 4 |
                          Capped(at, 3) << 6 | (after & kLetter) << 8);
    own[3] = RowOf(3, here / 2 | Capped(here - Magnitude(ends[at - (at > 0)].longer), 4) << 5 |
                          Capped(left, 8) << 8 | (rests & 3) << 12);
    own[4] = RowOf(4, Capped(head - at, 7) | Capped(size - head, 7) << 3 | Capped(head, 6) << 6 |
                          starts[head].is_word << 9 | starts[at].is_word << 10);
  }
  std::uint64_t before = 0, prefix = 0;
  for (size_t at = 0; at < size; ++at) {
    const std::uint64_t here = Magnitude(starts[at].longer);
    MarkRows& own = rows[at];
    own[5] = RowOf(5, at <= kLongestPrefix ? prefix : before);
    own[6] = RowOf(6, (before << 22 | word[at]) ^ Capped(at, 4) << 17);
    own[7] =
        RowOf(7, here / 2 | Capped(here - Magnitude(starts[at + 1].longer), 4) << 5 |
                     Capped(Magnitude(starts[at - (at > 0)].longer) - here, 3) << 8 |
                     starts[at].is_word << 10 | starts[at + 1].is_word << 11 | Capped(at, 6) << 12);
    before = (before << 21 | word[at]) & kThreeLetters;
    prefix = (prefix + word[at]) * kOdd;
  }
}

void ForbidMarks(std::span<const std::uint32_t> weights, std::span<const MarkRows> rows,
                 std::vector<std::uint8_t>& forbidden) {
  const std::uint32_t least = weights.back();
  forbidden.resize(rows.size());
  for (size_t at = 0; at < rows.size(); ++at) {
    std::uint8_t marks = 0;
#pragma GCC unroll 3
    for (size_t mark = 0; mark < std::size(kJudgedMarks); ++mark)
      marks |= MarkScore(weights, rows[at], mark) < least ? kJudgedMarks[mark] : 0;
    forbidden[at] = marks;
  }
}

}  // namespace wordkin
