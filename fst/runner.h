// The run-time of `wordkin lookup`: a depth-first search of the paths that read a string.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "fst/arc_index.h"

namespace wordkin {

// One thread's search. A `Trail` is what the caller carries along a path, and is cheap to copy.
template <class Trail>
class Runner {
 public:
  static constexpr int kMaxSteps = 4'000'000;
  // That a path may leave for later.
  static constexpr int kMaxChoices = 1 << 16;

  // Goes through the arcs that may lie on a path that reads `input`, in their order. For each it
  // calls follower.Follow(move, position, trail), which may change the trail and says whether the
  // path goes on. For the last arcs of paths it may call follower.End(endings, trail) instead.
  // Returns false if a limit cut the search off.
  bool Run(const Transducer& transducer, std::span<const Label> input, Trail trail,
           auto& follower) {
    Look(transducer, input);
    const Move* moves = arcs_.Start(transducer);
    const Rest* const rests = rests_.data();
    auto* const bottom = reinterpret_cast<Frame*>(stack_.get());
    Frame* top = bottom;
    size_t at = ArcIndex::kEntry;
    std::uint32_t position = 0;
    for (int steps = kMaxSteps; steps > 0 && top != bottom + kMaxChoices; --steps) {
      const Move* move = &moves[at];
      *top = {trail, move->sibling, position};
      top += move->sibling != 0 ? 1 : 0;
      const Rest& rest = rests[position + move->reads];
      if (move->Fits(rests[position].label, rest)) {
        if (!move->IsOpen()) [[unlikely]] {
          moves = arcs_.Open(at);
          move = &moves[at];
        }
        if (move->output < 0) {
          follower.End(arcs_.EndingsOf(*move), trail);
          steps += move->output;
        } else if (follower.Follow(*move, position, trail)) {
          at = move->ListFor(rest);
          position += move->reads;
          continue;
        }
      }
      if (top == bottom) return true;
      --top;
      trail = top->trail;
      at = top->move;
      position = top->position;
    }
    return false;
  }

 private:
  // A choice that is left for later.
  struct Frame {
    Trail trail;
    std::uint32_t move = 0;
    std::uint32_t position = 0;
  };

  void Look(const Transducer& transducer, std::span<const Label> input) {
    if (rests_.size() <= input.size()) rests_.resize(input.size() + 1);
    for (size_t i = 0; i < input.size(); ++i) {
      rests_[i] = Rest(input[i], transducer.Bit(input[i]), input.size() - i);
    }
    rests_[input.size()] = {};
  }

  ArcIndex arcs_;
  std::vector<Rest> rests_;
  // Of frames. Setting them all would slow every start.
  std::unique_ptr<std::byte[]> stack_ =
      std::make_unique_for_overwrite<std::byte[]>(kMaxChoices * sizeof(Frame));
};

}  // namespace wordkin
