// What the first, quick stages of one task have learned from the later ones: scores of paths, and
// for each system a narrow ranker and a gate. docs/packs.md describes the file.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "hybrid/answer.h"
#include "neural/narrow_ranker.h"

namespace wordkin {

inline constexpr size_t kPathWeights = size_t{1} << 14;
inline constexpr size_t kMarkRows = size_t{1} << 14;

// Points into the bytes that it was parsed from.
struct NarrowModel {
  // What the stages "generate" and "prune" have learned.
  struct Paths {
    // Each is sorted: the keys of the rules that it knows, of those among them that may not guess,
    // and the rules' fingerprints.
    std::span<const std::uint32_t> rules;
    std::span<const std::uint32_t> not_guessing;
    std::span<const std::uint32_t> fingerprints;
    std::span<const std::uint32_t> marks;  // For ForbidMarks. Empty in derivation.
    std::span<const float> weights;        // For PathFeaturizer's indices.
  };

  struct Stage {
    NarrowRanker ranker;
    // It scores what the later stages would gain over the ranker's choice, as log-odds.
    NarrowRanker gate;
    float threshold = 0;  // Words above it go on.
  };

  // Of the names of a task's tensors, and of those of one of its stages.
  static std::string Prefix(Task task);
  static std::string Prefix(Task task, System system);

  Paths paths;
  std::array<Stage, 2> stages;  // By System.
};

using NarrowModels = std::array<std::optional<NarrowModel>, kTaskNames.size()>;

absl::StatusOr<NarrowModels> ParseNarrowModels(std::string_view bytes);

}  // namespace wordkin
