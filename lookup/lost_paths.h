// Counts the paths of an imported transducer that no rule can hold, and finds a few to show.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wordkin {

enum class Loss : std::uint8_t { kNone, kManyParents, kTagInWord, kUncopied, kUnwritable };

// An arc, between states in which the flags are worked out. State 0 is the start.
struct ImportStep {
  static constexpr std::uint32_t kEnd = UINT32_MAX;

  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::string_view word;
  std::string_view analysis;
  bool joins = false;  // A further parent starts here.
  Loss loss = Loss::kNone;
};

// A sentence for each cause. It takes time linear in the number of steps.
std::vector<std::string> DescribeLostPaths(std::vector<ImportStep> steps);

}  // namespace wordkin
