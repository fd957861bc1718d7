// Examples as the network is trained on them, whichever back end does that.
#pragma once

#include <span>
#include <vector>

#include "neural/example.h"
#include "neural/packing.h"
#include "neural/session.h"

namespace wordkin {

inline constexpr float kNetworkDropout = 0.25F;
// Hiding some letters teaches the network to read around those it has never seen.
inline constexpr float kTokenDropout = 0.03F;
inline constexpr float kClassLossWeight = 0.5F;

// Points to the examples.
struct ScriptBatch {
  ScriptBatch(const Vocabulary& vocabulary, std::span<const NetworkExample> examples,
              std::span<const int> chosen);

  // Returns the log-probabilities of `actions`, and of `classes`.
  auto Predict(auto& network) const {
    const auto start = network.Encode(queries);
    const auto decoded =
        network.Decode(network.ops().Rows(start, packing.order()), steps, packing.sizes());
    return std::pair(decoded.actions, network.Classify(start));
  }

  std::vector<Query> queries;
  std::vector<int> classes;
  Packing packing;
  Steps steps;
  std::vector<int> actions;
};

}  // namespace wordkin
