// The run-time of transducers, for the engine's lattices and for `wordkin lookup` alike: a
// depth-first search of the paths that read a string.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fst/moves.h"

namespace wordkin {

// One thread's search. A `Trail` is what the caller carries along a path, and is cheap to copy.
template <class Trail>
class Runner {
 public:
  static constexpr int kMaxSteps = 4'000'000;

  explicit Runner(int max_depth)
      : max_depth_(max_depth),
        stack_(std::make_unique_for_overwrite<std::byte[]>((max_depth + 1) * sizeof(Frame))) {}

  // Calls follow(move, position, trail) for each arc that may lie on a path that reads `input`, in
  // the order of the arcs, with a trail that it may change. The path goes on if that returns true.
  // Returns false if the search was cut off, after kMaxSteps arcs or at a path of `max_depth`.
  bool Run(const Transducer& transducer, std::span<const Label> input, Trail trail, auto follow) {
    Look(input);
    const Move* moves = moves_.Start(transducer);
    const Rest* const rests = rests_.data();
    Frame* const bottom = reinterpret_cast<Frame*>(stack_.get());
    Frame* top = bottom;
    std::uint32_t at = Moves::kEntry;
    int position = 0;
    int depth = 0;
    for (int steps = kMaxSteps; steps > 0 && depth < max_depth_; --steps) {
      const Move* move = &moves[at];
      *top = {trail, move->sibling, position, depth};
      top += move->sibling != 0 ? 1 : 0;
      const bool reads = !IsSilent(move->input);
      const Rest& rest = rests[position + (reads ? 1 : 0)];
      // One test, which the processor mispredicts once at most.
      const bool fits = static_cast<int>(!reads | (move->input == rests[position].label)) &
                        static_cast<int>((move->next & rest.next) != 0) &
                        static_cast<int>(rest.size >= move->shortest) &
                        static_cast<int>(rest.size <= move->longest);
      if (fits && !move->IsOpen()) [[unlikely]] {
        moves = moves_.Open(at);
        move = &moves[at];
      }
      if (fits && follow(*move, position, trail)) {
        at = move->ListFor(rest);
        position += reads ? 1 : 0;
        ++depth;
      } else if (top == bottom) {
        return true;
      } else {
        --top;
        trail = top->trail;
        at = top->move;
        position = top->position;
        depth = top->depth;
      }
    }
    return false;
  }

 private:
  // A choice that is left for later.
  struct Frame {
    Trail trail;
    std::uint32_t move = 0;
    int position = 0;
    int depth = 0;
  };

  void Look(std::span<const Label> input) {
    rests_.resize(input.size() + 1);
    for (size_t i = 0; i < input.size(); ++i) rests_[i] = Rest(input[i], input.size() - i);
    rests_.back() = {};
  }

  int max_depth_;
  Moves moves_;
  std::vector<Rest> rests_;
  std::unique_ptr<std::byte[]> stack_;  // Of frames. Setting them all would slow every start.
};

}  // namespace wordkin
