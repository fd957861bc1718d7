// The baseline of Cotterell et al. 2017: a transducer that goes through a word from left to right,
// and at each step takes the edit that an averaged perceptron likes best.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "neural/rewriter.h"

namespace wordkin {

inline constexpr int kMaxWindow = 16;

// It sees `window` letters on either side of its position, and as many of those it has written.
std::string TrainPerceptron(std::span<const TextPair> pairs, int window, int epochs,
                            std::uint64_t seed);
absl::StatusOr<std::unique_ptr<Rewriter>> OpenPerceptron(std::string_view bytes);

}  // namespace wordkin
