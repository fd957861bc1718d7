#include "fst/transducer.h"

#include <cmath>
#include <tuple>

#include "absl/status/status_macros.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// A longest path of more letters counts as endless, which ends the iteration on cycles.
constexpr int kEndlessAbove = 24;
// Stands for the end of the input; Bit() gives it to rare letters only.
constexpr std::uint64_t kEndBit = 1;

}  // namespace

void Transducer::LookAhead(std::span<const Arc> arcs, std::vector<State>& states) {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t index = states.size(); index-- > 0;) {
      State& state = states[index];
      const bool last = state.silent_begin == state.end;
      std::uint64_t next = last ? kEndBit : 0;
      int shortest = last ? 0 : UINT16_MAX;
      int longest = 0;
      for (const Arc& arc : arcs.subspan(state.silent_begin, state.end - state.silent_begin)) {
        const State& target = states[arc.target];
        const int reads = IsSilent(arc.input) ? 0 : 1;
        next |= reads == 0 ? target.next : Bit(arc.input);
        shortest = std::min(shortest, target.shortest + reads);
        longest = std::max(longest, target.longest + reads);
      }
      if (longest > kEndlessAbove) longest = UINT16_MAX;
      changed |= next != state.next || shortest != state.shortest || longest != state.longest;
      state.next = next;
      state.shortest = shortest;
      state.longest = longest;
    }
  }
}

std::string Transducer::Pack(std::vector<std::vector<Arc>> states) {
  if (states.empty()) states.emplace_back();
  std::vector<State> packed;
  std::vector<Arc> arcs;
  for (std::vector<Arc>& row : states) {
    std::ranges::sort(row, {}, [](const Arc& arc) {
      return std::tuple(!IsSilent(arc.input), arc.input, arc.output, arc.weight);
    });
    State& state = packed.emplace_back();
    state.silent_begin = arcs.size();
    state.reading_begin = arcs.size() + std::ranges::count_if(row, IsSilent, &Arc::input);
    arcs.insert(arcs.end(), row.begin(), row.end());
    state.end = arcs.size();
  }
  LookAhead(arcs, packed);
  std::string bytes;
  AppendSection(packed, bytes);
  AppendSection(arcs, bytes);
  return bytes;
}

absl::StatusOr<Transducer> Transducer::Parse(std::string_view bytes) {
  Transducer transducer;
  ABSL_ASSIGN_OR_RETURN(transducer.states_, TakeArray<State>(bytes));
  ABSL_ASSIGN_OR_RETURN(transducer.arcs_, TakeArray<Arc>(bytes));
  const auto sound_state = [&](const State& state) {
    return state.silent_begin <= state.reading_begin && state.reading_begin <= state.end &&
           state.end <= transducer.arcs_.size();
  };
  const auto sound_arc = [&](const Arc& arc) {
    return arc.target < transducer.states() && arc.output >= 0 && std::isfinite(arc.weight);
  };
  if (transducer.states_.empty() || !std::ranges::all_of(transducer.states_, sound_state) ||
      !std::ranges::all_of(transducer.arcs_, sound_arc)) {
    return absl::DataLossError("a transducer is malformed");
  }
  return transducer;
}

}  // namespace wordkin
