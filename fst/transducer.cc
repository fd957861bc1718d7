#include "fst/transducer.h"

#include <algorithm>
#include <array>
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
constexpr size_t kClassified = 0x800;
// For a transducer that stores no classes, as in packs before format version 3.
constexpr auto kOwnClasses = [] {
  std::array<std::uint8_t, 64> classes{};
  std::iota(classes.begin(), classes.end(), 0);
  return classes;
}();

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

// Numbers the labels from 1 to 63, round and round, the most often read first.
std::vector<std::uint8_t> Classify(std::span<const Edge> edges) {
  std::vector<size_t> counts(kClassified);
  for (const Edge& edge : edges)
    counts[edge.arc.input % kClassified] += IsSilent(edge.arc.input) ? 0 : 1;
  std::vector<size_t> order(kClassified);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](size_t label) { return counts[label]; });
  std::vector<std::uint8_t> classes(kClassified);
  for (size_t rank = 0; rank < order.size(); ++rank) classes[order[rank]] = 1 + rank % 63;
  return classes;
}

// Hands what each state knows back along its incoming arcs, until nothing changes. Each of a
// state's three facts changes a bounded number of times, or, for `shortest`, about once.
void LookAhead(std::span<const Edge> edges, std::span<const std::uint8_t> classes,
               std::vector<State>& states) {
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
      state.next |= reads == 0 ? target.next : std::uint64_t{1} << classes[arc.input % kClassified];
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
  const std::vector<std::uint8_t> classes = Classify(edges);
  LookAhead(edges, classes, states);
  std::string bytes;
  AppendSection(states, bytes);
  AppendSection(arcs, bytes);
  AppendSection(classes, bytes);
  return bytes;
}

absl::StatusOr<Transducer> Transducer::Parse(std::string_view bytes) {
  static std::atomic<std::uint64_t> parsed = 0;
  Transducer transducer;
  transducer.id_ = ++parsed;
  ABSL_ASSIGN_OR_RETURN(transducer.states_, TakeArray<State>(bytes));
  ABSL_ASSIGN_OR_RETURN(transducer.arcs_, TakeArray<Arc>(bytes));
  transducer.classes_ = kOwnClasses;
  if (!bytes.empty()) {
    ABSL_ASSIGN_OR_RETURN(transducer.classes_, TakeArray<std::uint8_t>(bytes));
  }
  const auto sound_state = [&](const State& state) {
    return state.silent_begin <= state.end && state.end <= transducer.arcs_.size();
  };
  const auto sound_arc = [&](const Arc& arc) {
    return arc.target < transducer.states() && arc.input >= 0 && arc.output >= 0 &&
           std::isfinite(arc.weight);
  };
  if (transducer.states_.empty() || transducer.classes_.empty() ||
      transducer.states() > INT32_MAX || !std::ranges::all_of(transducer.states_, sound_state) ||
      !std::ranges::all_of(transducer.arcs_, sound_arc)) {
    return absl::DataLossError("a transducer is malformed");
  }
  return transducer;
}

}  // namespace wordkin
