// A weighted transducer as flat arrays, for lookup in one direction. Each state knows which
// letters can come next and how many can be left, so a search enters almost no dead ends.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/labels.h"

namespace wordkin {

// Points into the bytes that it was parsed from. State 0 is the start.
class Transducer {
 public:
  struct Arc {
    Label input = kEpsilon;
    Label output = kEpsilon;
    std::uint32_t target = 0;
    float weight = 0;
  };

  // What remains of the input at some position.
  struct Rest {
    std::uint64_t next = 0;  // Bit(the next label); all bits at the end.
    std::uint32_t size = 0;
  };

  static std::uint64_t Bit(Label label) { return std::uint64_t{1} << (label % 64); }

  // Takes the arcs of each state. Every path must end in a state without arcs.
  static std::string Pack(std::vector<std::vector<Arc>> states);
  static absl::StatusOr<Transducer> Parse(std::string_view bytes);

  // False only if no path from the state reads `rest`.
  bool MayRead(std::uint32_t state, const Rest& rest) const {
    const State& at = states_[state];
    return rest.size >= at.shortest && rest.size <= at.longest && (at.next & rest.next) != 0;
  }

  // Whether only a few letters can follow, as in a suffix.
  bool IsNearEnd(std::uint32_t state) const { return states_[state].longest < UINT16_MAX; }

  std::span<const Arc> SilentArcs(std::uint32_t state) const {
    return Arcs(states_[state].silent_begin, states_[state].reading_begin);
  }

  // The arcs from the first one that reads `label`, if any does, to the state's last.
  std::span<const Arc> ArcsFrom(std::uint32_t state, Label label) const {
    std::span<const Arc> arcs = Arcs(states_[state].reading_begin, states_[state].end);
    return {std::ranges::lower_bound(arcs, label, {}, &Arc::input), arcs.end()};
  }

  std::span<const Arc> AllArcs(std::uint32_t state) const {
    return Arcs(states_[state].silent_begin, states_[state].end);
  }
  size_t states() const { return states_.size(); }

 private:
  struct State {
    std::uint64_t next = 0;
    std::uint32_t silent_begin = 0;
    std::uint32_t reading_begin = 0;
    std::uint32_t end = 0;
    std::uint16_t shortest = UINT16_MAX;
    std::uint16_t longest = 0;
  };

  static void LookAhead(std::span<const Arc> arcs, std::vector<State>& states);

  std::span<const Arc> Arcs(size_t begin, size_t end) const {
    return arcs_.subspan(begin, end - begin);
  }

  std::span<const State> states_;
  std::span<const Arc> arcs_;
};

}  // namespace wordkin
