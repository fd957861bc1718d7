#include "fst/arc_index.h"

namespace wordkin {
namespace {

// A state whose endings take more arcs than this has them searched move by move.
constexpr int kMaxEndingArcs = 512;
// Further than this from its end, any path is taken for one that may guess.
constexpr int kMaxLookahead = 64;

int MarksOf(const Transducer::Arc& arc) {
  return (arc.input <= kClose ? arc.input : 0) | (arc.output <= kClose ? arc.output : 0);
}

}  // namespace

void ArcIndex::Reset(const Transducer& transducer, std::span<const std::uint8_t> guessing) {
  transducer_ = transducer;
  guessing_.assign(guessing.begin(), guessing.end());
  may_guess_.clear();
  lists_.clear();
  endings_.clear();
  moves_ = {MoveFor({}, 0)};
}

// It errs towards true.
bool ArcIndex::MayGuess(const Transducer::Arc& arc, int depth) {
  if (guessing_.empty()) return true;
  if (arc.output >= kFirstTag)
    return guessing_[std::min<size_t>(arc.output - kFirstTag, guessing_.size() - 1)] != 0;
  if (transducer_.state(arc.target).longest == UINT16_MAX || depth == kMaxLookahead) return true;
  if (const auto [known, added] = may_guess_.try_emplace(arc.target, true); !added)
    return known->second;
  const auto may = [&](const Transducer::Arc& next) { return MayGuess(next, depth + 1); };
  const bool any = std::ranges::any_of(transducer_.AllArcs(arc.target), may);
  return may_guess_[arc.target] = any;
}

Move ArcIndex::MoveFor(const Transducer::Arc& arc, int marks) {
  if (!IsSilent(arc.output) && arc.output != arc.input) marks |= Move::kChanges;
  if (!MayGuess(arc, 0)) marks |= Move::kNoGuess;
  const Transducer::State& target = transducer_.state(arc.target);
  const auto narrow = [](int length) -> std::uint8_t {
    return length == UINT16_MAX ? UINT8_MAX : std::min(length, UINT8_MAX - 1);
  };
  return {.next = target.next,
          .shortest = narrow(target.shortest),
          .longest = narrow(target.longest),
          .reads = !IsSilent(arc.input),
          .marks = static_cast<std::uint8_t>(marks | MarksOf(arc)),
          .lists = Move::kClosed | arc.target,
          .input = arc.input,
          .output = arc.output,
          .weight = arc.weight};
}

const Move* ArcIndex::Open(std::uint32_t move) {
  const std::uint32_t state = moves_[move].lists ^ Move::kClosed;
  const auto [lists, added] = lists_.try_emplace(state, moves_.size());
  moves_[move].lists = lists->second;
  if (added) LayOut(state);
  return moves_.data();
}

// An arc that only sets a mark is no move of its own.
void ArcIndex::ListMoves(std::uint32_t state, int marks) {
  for (const Transducer::Arc& arc : transducer_.AllArcs(state)) {
    if (std::max(arc.input, arc.output) <= kClose && arc.weight == 0 &&
        (MarksOf(arc) & ~marks) != 0) {
      ListMoves(arc.target, marks | MarksOf(arc));
    } else {
      own_.push_back(MoveFor(arc, marks));
    }
  }
}

// Fails unless each path is short and plain: it joins no parents, copies nothing and tests no flag.
// It also has one weight at most, so that sums are rounded as they are move by move.
bool ArcIndex::ListEndings(std::uint32_t state, const Ending& start, int& budget) {
  for (const Transducer::Arc& arc : transducer_.AllArcs(state)) {
    if (!IsSilent(arc.input)) break;
    const Transducer::State& target = transducer_.state(arc.target);
    if (target.shortest != 0) continue;
    if (--budget < 0 || (start.weight != 0 && arc.weight != 0)) return false;
    Ending ending = start;
    ending.weight += arc.weight;
    if ((MarksOf(arc) & kOpen) != 0) ending.open = static_cast<std::int8_t>(ending.size);
    if ((MarksOf(arc) & kClose) != 0) ending.close = static_cast<std::int8_t>(ending.size);
    if (arc.output >= kFirstTag) {
      ending.tag = arc.output;
      endings_.push_back(ending);
      continue;
    }
    if (arc.input >= kFirstTag) return false;
    if (arc.output > kClose) {
      if (arc.output <= kOther || ending.size == Ending::kLongest) return false;
      ending.outputs[ending.size++] = arc.output;
      if (target.longest == UINT16_MAX) ending.in_stem = ending.size;
    }
    if (!ListEndings(arc.target, ending, budget)) return false;
  }
  return true;
}

// The first move of each list has its fixed place, where an empty list has one that fits nothing.
void ArcIndex::LayOut(std::uint32_t state) {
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
  const std::uint32_t first_ending = endings_.size();
  int budget = kMaxEndingArcs;
  const bool listed = ListEndings(state, {}, budget);
  if (!listed) endings_.resize(first_ending);
  if (const auto count = static_cast<Label>(endings_.size() - first_ending); count > 0) {
    append(0, {.next = 1, .shortest = 0, .lists = first_ending, .output = -count});
  }
  own_.clear();
  ListMoves(state, 0);
  if (order_ == Order::kByMarks) {
    std::ranges::stable_sort(own_, {}, [](const Move& move) {
      return std::pair(move.marks & (kOpen | kClose), move.marks & Move::kChanges);
    });
  }
  for (const Move& move : own_) {
    if (move.reads == 0 && move.shortest == 0 && !listed) append(0, move);
    if (move.reads == 0 && move.longest == 0) continue;
    for (std::uint64_t bits = next & (move.reads == 0 ? move.next : transducer_.Bit(move.input));
         bits != 0; bits &= bits - 1) {
      append(std::popcount(next & (bits ^ (bits - 1))), move);
    }
  }
  for (size_t at = moves_.size(); at-- > first;) {
    const int marks = moves_[at].sibling == 0 ? 0 : moves_[moves_[at].sibling].marks;
    const bool ends = moves_[at].sibling == 0 || moves_[moves_[at].sibling].sibling == 0;
    moves_[at].marks |= (ends ? marks : marks & marks >> Move::kLaterShift) << Move::kLaterShift;
  }
}

}  // namespace wordkin
