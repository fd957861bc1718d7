// A small network that scores a candidate from sparse features: their embeddings are summed, then
// pass two rectified layers. Sums can be extended, so evidence that comes late costs only its own
// features.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "neural/key_table.h"
#include "neural/safetensors.h"

namespace wordkin {

struct Feature {
  std::uint32_t key = 0;
  float value = 1;  // Exactly 1 marks a plain fact, which training hides at random.
};

using Features = std::vector<Feature>;
using FeatureSpan = std::span<const Feature>;

inline Features Copy(FeatureSpan features) { return {features.begin(), features.end()}; }

// The score is the mean of several towers, which share nothing but their features and are trained
// each on its own loss. That evens out what one of them learns from noisy labels.
inline constexpr int kTowers = 4;
inline constexpr int kTowerWidth = 32;
inline constexpr int kTowerHidden = 16;
inline constexpr int kRankerWidth = kTowers * kTowerWidth;

// Weights mean something only beside the code that makes their features, so a file names its set.
struct FeatureSet {
  // Records the name, and the shapes of a ranker with so many towers.
  void Write(int towers, TensorWriter& writer) const;
  absl::Status Check(int towers, const TensorFile& file) const;

  std::string_view name;
  // Files up to release 0.4.0 name nothing. This says that they were made for this set.
  bool unnamed_in_old_files = false;
};

// The two layers of one tower.
struct alignas(64) TowerHead {
  // A row for each input, then the biases.
  std::array<float, size_t{kTowerWidth + 1} * kTowerHidden> hidden{};
  std::array<float, kTowerHidden> output{};
};

// Reads the tensors PREFIXhidden and PREFIXoutput, which hold all towers' weights.
absl::Status ReadHeads(const TensorFile& file, const std::string& prefix,
                       std::span<TowerHead> heads);
void WriteHeads(std::span<const TowerHead> heads, const std::string& prefix, TensorWriter& writer);

// Points into the bytes that it was parsed from.
class Ranker {
 public:
  struct alignas(64) Sum {
    std::array<float, kRankerWidth> values{};
  };

  // Fails unless the file is for this set of features, and has the shapes above.
  static absl::StatusOr<Ranker> Parse(std::string_view bytes, const FeatureSet& features);

  // Features that training did not keep add nothing. `from` and `to` may be the same.
  void Add(FeatureSpan features, const Sum& from, Sum& to) const;
  // Sets a score for each sum.
  void Score(std::span<const Sum> sums, float* scores) const;

 private:
  KeyTable rows_;
  Matrix embeddings_;
  std::array<TowerHead, kTowers> heads_;
};

}  // namespace wordkin
