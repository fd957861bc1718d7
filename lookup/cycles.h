// Cycles of arcs that read nothing, which would give a search no end.
#pragma once

#include <cstdint>
#include <vector>

#include "fst/transducer.h"

namespace wordkin {

bool HasSilentCycle(const Transducer& transducer);

// Lets a path go round each such cycle once, and not at all where that changes nothing.
class CycleGuard {
 public:
  struct Visit {
    std::uint32_t state = 0;
    int position = 0;  // In the input, with the arc read.
    std::uint64_t flags = 0;
    std::uint32_t written = 0;
    float weight = 0;
  };

  enum class Verdict : std::uint8_t { kNew, kRepeated, kStop };

  // `depth` is the number of the path's earlier visits.
  Verdict Enter(std::uint32_t depth, const Visit& visit);

 private:
  std::vector<Visit> path_;
};

}  // namespace wordkin
