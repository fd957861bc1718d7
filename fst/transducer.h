// A weighted transducer as flat arrays, for lookup in one direction. Each state knows which
// labels can come next and how many can be left. fst/runner.h searches it.
#pragma once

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

  struct State {
    std::uint64_t next = 0;  // Bit() of each label that a path from here can read first.
    std::uint32_t silent_begin = 0;
    std::uint32_t reading_begin = 0;
    std::uint32_t end = 0;
    // Of the labels that a path from here reads. UINT16_MAX stands for no path, and for no bound.
    std::uint16_t shortest = UINT16_MAX;
    std::uint16_t longest = 0;
  };

  // An arc, and the state that it leaves.
  struct Edge {
    std::uint32_t source = 0;
    Arc arc;
  };

  // Every path must end in a state without arcs. Takes time linear in the number of edges.
  static std::string Pack(std::span<const Edge> edges);
  static absl::StatusOr<Transducer> Parse(std::string_view bytes);

  // Labels that arcs often read have a bit to themselves.
  std::uint64_t Bit(Label label) const {
    return std::uint64_t{1} << (classes_[label & (classes_.size() - 1)] % 64);
  }

  size_t states() const { return states_.size(); }
  const State& state(std::uint32_t index) const { return states_[index]; }
  std::span<const Arc> arcs() const { return arcs_; }
  // The silent ones first, then by label.
  std::span<const Arc> AllArcs(std::uint32_t index) const {
    const State& at = states_[index];
    return arcs_.subspan(at.silent_begin, at.end - at.silent_begin);
  }
  // The same for copies, and for nothing else.
  std::uint64_t id() const { return id_; }

 private:
  std::span<const State> states_;
  std::span<const Arc> arcs_;
  std::span<const std::uint8_t> classes_;  // By the low bits of a label.
  std::uint64_t id_ = 0;
};

}  // namespace wordkin
