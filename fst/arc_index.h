// A transducer's arcs, laid out for a search that enters almost no dead ends: for each state and
// each next label, a list of just the arcs that can lead to reading that label. States are laid
// out when a search first enters them, so a start costs nothing and what is used lies together.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "fst/transducer.h"

namespace wordkin {

// What remains of the input at some position. A default one is the end.
struct Rest {
  Rest() = default;
  Rest(Label first, std::uint64_t bit, size_t left)
      : next(bit),
        lists(bit | (bit - 1)),
        label(first),
        size(std::min<size_t>(left, UINT8_MAX - 1)) {}

  std::uint64_t next = ~std::uint64_t{0};
  std::uint64_t lists = 0;  // The bits up to `next`.
  Label label = kEpsilon;
  std::uint32_t size = 0;
};

// An arc, with all that a search needs to know of its target.
struct alignas(32) Move {
  static constexpr std::uint32_t kClosed = 1U << 31;
  // Marks, beside kOpen and kClose.
  static constexpr std::uint8_t kChanges = 4;  // It writes a letter that it has not read.
  static constexpr std::uint8_t kNoGuess = 8;  // No rule that it leads to may guess.
  static constexpr int kLaterShift = 4;  // From here up: the marks that all later siblings have.

  bool WritesLetter() const { return !IsSilent(output); }
  bool IsOpen() const { return lists < kClosed; }
  // The target's first move for this rest, which fits the lookahead.
  std::uint32_t ListFor(const Rest& rest) const { return lists + std::popcount(next & rest.lists); }

  // Whether it reads `label` or nothing, and can go on with what is then left. It takes no branch.
  bool Fits(Label label, const Rest& rest) const {
    const auto outside = static_cast<int>((rest.size - shortest) | (longest - rest.size)) >> 31;
    const int wrong = ((input ^ label) & -reads) | outside;
    return (next & rest.next & -static_cast<std::uint64_t>(wrong == 0)) != 0;
  }

  std::uint64_t next = 0;  // With `shortest` and `longest`, as in the target's Transducer::State.
  std::uint8_t shortest = UINT8_MAX;
  std::uint8_t longest = 0;
  std::uint8_t reads = 0;  // 0 or 1.
  std::uint8_t marks = 0;  // kOpen and kClose are from either tape of this arc or just before it.
  // The target's list for the end of the input; one follows for each bit of `next`. That number
  // stands for the target. Until the move is opened: kClosed and the target's own number.
  std::uint32_t lists = 0;
  Label input = kEpsilon;
  Label output =
      kEpsilon;  // Negative in a move that only stands for so many endings, from `lists`.
  float weight = 0;
  std::uint32_t sibling = 0;  // The next move of the list, or 0.
};

// All that is left of a path once the input is read.
struct Ending {
  static constexpr int kLongest = 8;

  std::array<Label, kLongest> outputs{};  // Without epsilons and marks.
  Label tag = kEpsilon;
  float weight = 0;
  std::uint8_t size = 0;
  // After this many outputs the last state lies from which an unbounded input could be read.
  std::uint8_t in_stem = 0;
  // How many outputs come before each mark, or -1.
  std::int8_t open = -1;
  std::int8_t close = -1;
};

class ArcIndex {
 public:
  // A move that reads and writes nothing, into the start state.
  static constexpr std::uint32_t kEntry = 0;

  // Of the moves in a list.
  enum class Order : std::uint8_t { kOfArcs, kByMarks };

  explicit ArcIndex(Order order = Order::kOfArcs) : order_(order) {}
  Order order() const { return order_; }

  // Each returns all moves, which stay in place until the next call. `guessing` says for each tag,
  // from kFirstTag on, whether its paths may write unknown words. Without it, ignore kNoGuess.
  const Move* Start(const Transducer& transducer, std::span<const std::uint8_t> guessing = {}) {
    const bool same = guessing.empty() || std::ranges::equal(guessing, guessing_);
    if (!same || transducer.id() != transducer_.id() || moves_.size() + endings_.size() > kMaxMoves)
      Reset(transducer, guessing);
    return moves_.data();
  }
  const Move* Open(std::uint32_t move);

  std::span<const Ending> EndingsOf(const Move& move) const {
    return std::span(endings_).subspan(move.lists, -move.output);
  }

 private:
  // About 300 MB. Past that, the layout starts afresh.
  static constexpr size_t kMaxMoves = size_t{1} << 23;

  void Reset(const Transducer& transducer, std::span<const std::uint8_t> guessing);
  bool MayGuess(const Transducer::Arc& arc, int depth);
  Move MoveFor(const Transducer::Arc& arc, int marks);
  void LayOut(std::uint32_t state);
  void ListMoves(std::uint32_t state, int marks);
  bool ListEndings(std::uint32_t state, const Ending& start, int& budget);

  Order order_;
  Transducer transducer_;
  std::vector<std::uint8_t> guessing_;
  absl::flat_hash_map<std::uint32_t, bool> may_guess_;  // By state.
  std::vector<Move> own_;                               // Of the state that is being laid out.
  std::vector<Move> moves_;
  std::vector<Ending> endings_;
  absl::flat_hash_map<std::uint32_t, std::uint32_t> lists_;  // By state.
};

}  // namespace wordkin
