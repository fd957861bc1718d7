#include "tools/eval/bootstrap.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "absl/container/flat_hash_map.h"

namespace wordkin {

Interval Interval::Of(const Series& series) {
  std::vector<double> values(std::begin(series) + 1, std::end(series));
  std::erase_if(values, [](double value) { return !std::isfinite(value); });
  if (values.empty()) return {series[0], series[0], series[0]};
  std::ranges::sort(values);
  const size_t tail = values.size() / 40;
  return {series[0], values[tail], values[values.size() - 1 - tail]};
}

Bootstrap::Bootstrap(std::span<const std::uint64_t> families, std::uint64_t seed,
                     std::vector<double> weights)
    : seed_(seed), weights_(std::move(weights)) {
  weights_.resize(families.size(), 1);
  absl::flat_hash_map<std::uint64_t, size_t> numbers;
  for (const std::uint64_t family : families) {
    numbers_.push_back(numbers.try_emplace(family, numbers.size()).first->second);
  }
  const size_t count = numbers.size();
  draws_.resize(count * (kResamples + 1));
  std::mt19937_64 random(seed);
  std::vector<std::uint8_t> drawn(count, 1);
  for (size_t resample = 0; resample <= kResamples; ++resample) {
    for (size_t family = 0; family < count; ++family) {
      draws_[family * (kResamples + 1) + resample] = std::exchange(drawn[family], 0);
    }
    for (size_t draw = 0; draw < count; ++draw) ++drawn[random() % count];
  }
}

std::vector<double> Bootstrap::ByFamily(Statistic of) const {
  std::vector<double> sums(families());
  for (size_t item = 0; item < numbers_.size(); ++item)
    sums[numbers_[item]] += weights_[item] * of(item);
  return sums;
}

Series Bootstrap::Sum(Statistic of) const {
  Series series(kResamples + 1);
  double* __restrict sums = &series[0];
  const std::uint8_t* __restrict draws = draws_.data();
  for (const double sum : ByFamily(of)) {
    if (sum != 0) {
      sums[0] += sum;
      for (size_t i = 1; i <= kResamples; ++i) sums[i] += sum * draws[i];
    }
    draws += kResamples + 1;
  }
  return series;
}

double Bootstrap::PValue(Statistic difference) const {
  constexpr double kRounding = 1e-9;
  std::vector<double> sums = ByFamily(difference);
  std::erase_if(sums, [](double sum) { return std::abs(sum) < kRounding; });
  const double seen = std::abs(std::reduce(sums.begin(), sums.end()));
  std::mt19937_64 random(seed_);
  int as_far = 0;
  for (int shuffle = 0; shuffle < kShuffles; ++shuffle) {
    double total = 0;
    std::uint64_t bits = 0;
    for (size_t i = 0; i < sums.size(); ++i, bits >>= 1) {
      if (i % 64 == 0) bits = random();
      total += sums[i] * (1 - 2 * static_cast<int>(bits & 1));
    }
    as_far += std::abs(total) >= seen - kRounding ? 1 : 0;
  }
  return (as_far + 1.0) / (kShuffles + 1);
}

std::vector<double> HolmAdjusted(std::span<const double> p_values) {
  std::vector<size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return p_values[i]; });
  std::vector<double> adjusted(order.size());
  double highest = 0;
  for (size_t left = order.size(); const size_t i : order) {
    adjusted[i] = highest = std::clamp(static_cast<double>(left--) * p_values[i], highest, 1.0);
  }
  return adjusted;
}

}  // namespace wordkin
