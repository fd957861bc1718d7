// Divides gold files into training, dev and test data that share no family.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "tools/gold/gold.h"

namespace wordkin {

inline constexpr std::array<std::string_view, 3> kSplitNames = {"train", "dev", "test"};

// Returns the three parts of each file. A family lies in the same part of all files, so the shares
// of inputs are met only as far as whole families allow.
std::vector<std::array<Gold, 3>> SplitByFamily(std::span<const Gold> golds, double dev, double test,
                                               std::uint64_t seed);

}  // namespace wordkin
