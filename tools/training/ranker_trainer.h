// Trains a wide ranker to put the probability of each ranking on its right choices.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "neural/ranker.h"

namespace wordkin {

// One word's candidates, seen by one or more systems.
struct RankerExample {
  // A candidate as one system sees it: the features of `candidate`, and `extra` on top.
  struct Choice {
    int candidate = 0;
    Features extra;
    float prior = 0;  // Added to the score.
    bool right = false;
  };

  Features shared;
  std::vector<Features> candidates;
  std::vector<std::vector<Choice>> rankings;  // Each has a right choice.
  float weight = 1;
  std::uint64_t family = 0;  // A feature must recur across families to be learned.
};

struct RankerSettings {
  FeatureSet features;
  size_t max_features = 0;  // It keeps those that most families have.
  int epochs = 1;
  std::uint64_t seed = 1;
};

struct TrainedRanker {
  std::string file;  // For Ranker::Parse.
  double loss = 0;
};

// The towers train side by side, and the result does not depend on the number of threads.
TrainedRanker TrainRanker(std::span<const RankerExample> examples, const RankerSettings& settings);

}  // namespace wordkin
