#include "lookup/cycles.h"

#include <ranges>

namespace wordkin {

// Removes the states that no silent arc enters, until only cycles are left.
bool HasSilentCycle(const Transducer& transducer) {
  const auto for_each_target = [&](std::uint32_t state, const auto& visit) {
    for (const Transducer::Arc& arc : transducer.AllArcs(state)) {
      if (IsSilent(arc.input)) visit(arc.target);
    }
  };
  std::vector<std::uint32_t> entering(transducer.states());
  std::vector<std::uint32_t> removed;
  for (std::uint32_t state = 0; state < entering.size(); ++state) {
    for_each_target(state, [&](std::uint32_t target) { ++entering[target]; });
  }
  for (std::uint32_t state = 0; state < entering.size(); ++state) {
    if (entering[state] == 0) removed.push_back(state);
  }
  for (size_t i = 0; i < removed.size(); ++i) {  // NOLINT: the vector grows.
    for_each_target(removed[i], [&](std::uint32_t target) {
      if (--entering[target] == 0) removed.push_back(target);
    });
  }
  return removed.size() < entering.size();
}

CycleGuard::Verdict CycleGuard::Enter(std::uint32_t depth, const Visit& visit) {
  // A cycle of more arcs than this ends at the runner's limit of depth.
  constexpr size_t kLongestCycle = 256;
  path_.resize(depth);
  Verdict verdict = Verdict::kNew;
  for (const Visit& earlier : path_ | std::views::reverse | std::views::take(kLongestCycle)) {
    if (earlier.position != visit.position) break;
    if (earlier.state != visit.state || earlier.flags != visit.flags) continue;
    const bool idle = earlier.written == visit.written && earlier.weight <= visit.weight;
    if (idle || verdict == Verdict::kRepeated) return Verdict::kStop;
    verdict = Verdict::kRepeated;
  }
  path_.push_back(visit);
  return verdict;
}

}  // namespace wordkin
