// The systems that wordkin is compared with. Each learns from gold files alone, in any number of
// languages and for either task. docs/baselines.md describes them and their file.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "hybrid/external_system.h"
#include "neural/torch_plugin.h"
#include "text/sealed.h"
#include "tools/gold/gold.h"

namespace wordkin {

inline constexpr Seal kBaselineSeal{"WORDSYS\n", "baseline", 1};

enum class Baseline : std::uint8_t { kFrequent, kPerceptron, kGru, kParent };
inline constexpr std::array<std::string_view, 4> kBaselineNames = {"frequent", "perceptron", "gru",
                                                                   "parent"};

struct BaselineOptions {
  Baseline kind = Baseline::kFrequent;
  int window = 3;       // For the perceptron.
  int hidden = 0;       // For the networks. 0 means the system's own, as for the epochs.
  int subwords = 1000;  // For PaReNT.
  bool bfloat16 = false;
  TrainingOptions training{.epochs = 0};
};

// Adds a pair for each row.
void AddPairs(const Gold& gold, std::string_view language, std::vector<TextPair>& pairs);

// Returns a file for OpenBaseline.
absl::StatusOr<std::string> TrainBaseline(std::span<const TextPair> pairs,
                                          const BaselineOptions& given);

absl::StatusOr<std::shared_ptr<const ExternalSystem>> OpenBaseline(
    const std::filesystem::path& path);

}  // namespace wordkin
