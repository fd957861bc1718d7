#include "fst/moves.h"

#include <array>

namespace wordkin {

void Moves::Reset(const Transducer& transducer) {
  transducer_ = transducer;
  lists_.clear();
  moves_ = {MoveFor({})};
}

Move Moves::MoveFor(const Transducer::Arc& arc) const {
  const Transducer::State& target = transducer_.state(arc.target);
  return {target.next, target.shortest, target.longest, Move::kClosed | arc.target,
          arc.input,   arc.output,      arc.weight};
}

const Move* Moves::Open(std::uint32_t move) {
  const std::uint32_t state = moves_[move].lists ^ Move::kClosed;
  const auto [lists, added] = lists_.try_emplace(state, moves_.size());
  moves_[move].lists = lists->second;
  if (added) LayOut(state);
  return moves_.data();
}

// The first move of each list has its fixed place, where an empty list has one that fits nothing.
void Moves::LayOut(std::uint32_t state) {
  const std::uint64_t next = transducer_.state(state).next;
  const size_t first = moves_.size();
  moves_.resize(first + 1 + std::popcount(next));
  std::array<std::uint32_t, 65> lasts{};
  const auto append = [&](size_t list, const Move& move) {
    if (lasts[list] == 0) {
      lasts[list] = first + list;
      moves_[first + list] = move;
    } else {
      lasts[list] = moves_[lasts[list]].sibling = moves_.size();
      moves_.push_back(move);
    }
  };
  for (const Transducer::Arc& arc : transducer_.AllArcs(state)) {
    const Move move = MoveFor(arc);
    const bool silent = IsSilent(arc.input);
    if (silent && move.shortest == 0) append(0, move);
    if (silent && move.longest == 0) continue;
    for (std::uint64_t bits = next & (silent ? move.next : Transducer::Bit(arc.input)); bits != 0;
         bits &= bits - 1) {
      append(std::popcount(next & (bits ^ (bits - 1))), move);
    }
  }
}

}  // namespace wordkin
