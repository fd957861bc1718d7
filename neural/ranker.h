// A small network that scores a candidate from sparse features: their embeddings are summed, then
// pass two rectified layers. Sums can be extended, so evidence that comes late costs only its own
// features.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "neural/safetensors.h"

namespace wordkin {

struct Feature {
  std::uint32_t key = 0;
  float value = 1;  // Exactly 1 marks a plain fact, which training hides at random.
};

using Features = std::vector<Feature>;

// The score is the mean of several towers, which share nothing but their features and are trained
// each on its own loss. That evens out what one of them learns from noisy labels.
inline constexpr int kTowers = 4;
inline constexpr int kTowerWidth = 32;
inline constexpr int kTowerHidden = 16;
inline constexpr int kRankerWidth = kTowers * kTowerWidth;

// Points into the bytes that it was parsed from.
class Ranker {
 public:
  struct alignas(64) Sum {
    std::array<float, kRankerWidth> values{};
  };

  static absl::StatusOr<Ranker> Parse(std::string_view bytes);

  // Features that training did not keep add nothing.
  void Add(std::span<const Feature> features, Sum& sum) const;
  float Score(const Sum& sum) const;

 private:
  absl::flat_hash_map<std::uint32_t, int> rows_;
  Matrix embeddings_;
  std::span<const float> hidden_;  // For each tower: a row for each input, then the biases.
  std::span<const float> output_;
};

}  // namespace wordkin
