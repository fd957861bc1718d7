// One tower of a ranker, made for speed. Its features are plain facts, and their keys pick their
// rows directly, so several may share one. All rows have one scale, and are added up as integers.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>

#include "neural/ranker.h"

namespace wordkin {

// Lists of keys, one after another: those that all candidates share, then each candidate's.
struct KeyLists {
  static constexpr size_t kMaxCandidates = 12;

  void Clear() {
    keys.clear();
    ends.clear();
  }
  // A list has fewer than 128 keys, so that no sum overflows.
  void Add(FeatureSpan features) {
    keys.resize(keys.size() + features.size());
    std::ranges::transform(features, keys.end() - std::ssize(features), &Feature::key);
    ends.push_back(keys.size());
  }
  std::span<const std::uint32_t> operator[](size_t list) const {
    return {keys.data() + (list == 0 ? 0 : ends[list - 1]), keys.data() + ends[list]};
  }

  std::vector<std::uint32_t> keys;
  std::vector<std::uint32_t> ends;
};

// Points into the file that it was parsed from.
struct NarrowRanker {
  static absl::StatusOr<NarrowRanker> Parse(const TensorFile& file, const std::string& prefix);
  // The number of rows is a power of two.
  static void Write(std::span<const float> rows, const TowerHead& head, const std::string& prefix,
                    TensorWriter& writer);

  // Sets a score for each candidate.
  void Score(const KeyLists& lists, float* scores) const;

  TowerHead head;
  const std::int8_t* rows = nullptr;
  std::uint32_t mask = 0;  // Turns a key into its row.
  float scale = 0;
};

}  // namespace wordkin
