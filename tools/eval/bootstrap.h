// Uncertainty, by resampling whole families: the words of one are not independent.
#pragma once

#include <cstdint>
#include <span>
#include <valarray>
#include <vector>

#include "absl/functional/function_ref.h"

namespace wordkin {

inline constexpr size_t kResamples = 1000;
inline constexpr int kShuffles = 10000;

// A statistic of the sample itself, and then of each resample. Series of one Bootstrap share their
// resamples, so arithmetic on them is paired.
using Series = std::valarray<double>;

// The value, and the middle 95% of the resamples in which it is defined.
struct Interval {
  static Interval Of(const Series& series);

  double value = 0;
  double low = 0;
  double high = 0;
};

class Bootstrap {
 public:
  using Statistic = absl::FunctionRef<double(size_t item)>;

  // Takes the family of each item; at least one. Each statistic is multiplied by its item's weight,
  // if there are weights.
  Bootstrap(std::span<const std::uint64_t> families, std::uint64_t seed,
            std::vector<double> weights = {});

  size_t families() const { return draws_.size() / (kResamples + 1); }

  Series Sum(Statistic of) const;
  // Of a paired randomisation test, two-sided: how often the sum of `difference` is as far from 0
  // when the two systems change places in random families.
  double PValue(Statistic difference) const;

 private:
  std::vector<double> ByFamily(Statistic of) const;

  std::vector<size_t> numbers_;      // Of each item's family.
  std::vector<std::uint8_t> draws_;  // By family and then resample.
  std::uint64_t seed_;
  std::vector<double> weights_;
};

// Holm's correction for testing all of these at once.
std::vector<double> HolmAdjusted(std::span<const double> p_values);

}  // namespace wordkin
