// What all training shares: AdamW, with a learning rate that warms up and then falls linearly.
#pragma once

#include <algorithm>

namespace wordkin {

inline constexpr double kMeanDecay = 0.9;
inline constexpr double kVarianceDecay = 0.99;

// Of the full learning rate, at a step that is counted from 0.
inline double RateShare(double step, double steps) {
  constexpr double kWarmUp = 0.05;
  const double done = (step + 0.5) / steps;
  return std::min(done / kWarmUp, 1 - done);
}

}  // namespace wordkin
