#include "fst/transducer.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <numeric>
#include <tuple>

#include "absl/status/status_macros.h"
#include "text/sections.h"

namespace wordkin {
namespace {

using Arc = Transducer::Arc;
using Edge = Transducer::Edge;
using State = Transducer::State;

// A longest path of more letters counts as endless, which ends the iteration on cycles.
constexpr int kEndlessAbove = 24;
// Stands for the end of the input.
constexpr std::uint64_t kEndBit = 1;

// The edges' indices, grouped by one of their states.
class Groups {
 public:
  Groups(std::span<const Edge> edges, size_t states, const auto& state_of)
      : bounds_(states + 2), members_(edges.size()) {
    for (const Edge& edge : edges) ++bounds_[state_of(edge) + 2];
    std::partial_sum(bounds_.begin(), bounds_.end(), bounds_.begin());
    for (size_t i = 0; i < edges.size(); ++i) members_[bounds_[state_of(edges[i]) + 1]++] = i;
  }

  std::span<const std::uint32_t> operator[](size_t state) const {
    return std::span(members_).subspan(bounds_[state], bounds_[state + 1] - bounds_[state]);
  }

 private:
  std::vector<std::uint32_t> bounds_;
  std::vector<std::uint32_t> members_;
};

// Hands what each state knows back along its incoming arcs, until nothing changes. Each of a
// state's three facts changes a bounded number of times, or, for `shortest`, about once.
void LookAhead(std::span<const Edge> edges, std::vector<State>& states) {
  const Groups incoming(edges, states.size(), [](const Edge& edge) { return edge.arc.target; });
  std::deque<std::uint32_t> changed;
  std::vector<bool> queued(states.size());
  for (std::uint32_t index = 0; State& state : states) {
    if (state.silent_begin == state.end) {
      state.next = kEndBit;
      state.shortest = 0;
      changed.push_back(index);
    }
    ++index;
  }
  for (; !changed.empty(); changed.pop_front()) {
    queued[changed.front()] = false;
    const State target = states[changed.front()];
    for (const std::uint32_t index : incoming[changed.front()]) {
      const auto& [source, arc] = edges[index];
      State& state = states[source];
      const int reads = IsSilent(arc.input) ? 0 : 1;
      const auto known = std::tuple(state.next, state.shortest, state.longest);
      state.next |= reads == 0 ? target.next : Transducer::Bit(arc.input);
      state.shortest = std::min<int>(state.shortest, target.shortest + reads);
      const int longest = std::max<int>(state.longest, target.longest + reads);
      state.longest = longest > kEndlessAbove ? UINT16_MAX : longest;
      if (known != std::tie(state.next, state.shortest, state.longest) && !queued[source]) {
        queued[source] = true;
        changed.push_back(source);
      }
    }
  }
}

}  // namespace

std::string Transducer::Pack(std::span<const Edge> edges) {
  std::uint32_t last = 0;
  for (const Edge& edge : edges) last = std::max({last, edge.source, edge.arc.target});
  std::vector<State> states(last + size_t{1});
  const Groups outgoing(edges, states.size(), [](const Edge& edge) { return edge.source; });
  std::vector<Arc> arcs;
  arcs.reserve(edges.size());
  for (size_t index = 0; State& state : states) {
    state.silent_begin = arcs.size();
    for (const std::uint32_t edge : outgoing[index++]) arcs.push_back(edges[edge].arc);
    const std::span<Arc> row = std::span(arcs).subspan(state.silent_begin);
    std::ranges::sort(row, {}, [](const Arc& arc) {
      return std::tuple(!IsSilent(arc.input), arc.input, arc.output, arc.weight);
    });
    state.reading_begin = state.silent_begin + std::ranges::count_if(row, IsSilent, &Arc::input);
    state.end = arcs.size();
  }
  LookAhead(edges, states);
  std::string bytes;
  AppendSection(states, bytes);
  AppendSection(arcs, bytes);
  return bytes;
}

absl::StatusOr<Transducer> Transducer::Parse(std::string_view bytes) {
  static std::atomic<std::uint64_t> parsed = 0;
  Transducer transducer;
  transducer.id_ = ++parsed;
  ABSL_ASSIGN_OR_RETURN(transducer.states_, TakeArray<State>(bytes));
  ABSL_ASSIGN_OR_RETURN(transducer.arcs_, TakeArray<Arc>(bytes));
  const auto sound_state = [&](const State& state) {
    return state.silent_begin <= state.end && state.end <= transducer.arcs_.size();
  };
  const auto sound_arc = [&](const Arc& arc) {
    return arc.target < transducer.states() && arc.input >= 0 && arc.output >= 0 &&
           std::isfinite(arc.weight);
  };
  if (transducer.states_.empty() || transducer.states() > INT32_MAX ||
      !std::ranges::all_of(transducer.states_, sound_state) ||
      !std::ranges::all_of(transducer.arcs_, sound_arc)) {
    return absl::DataLossError("a transducer is malformed");
  }
  return transducer;
}

}  // namespace wordkin
