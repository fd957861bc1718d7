// Trains a pack's narrow stages to answer as its later ones do, on words that nobody has labelled.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "tools/training/teacher.h"

namespace wordkin {

struct DistilSettings {
  size_t words = 0;  // The most for each task.
  // By Task: the percentage of the lexicon's words that the gate sends on. For System::kFst, whose
  // later stage knows little that the narrow ranker cannot learn, it is an eighth of that.
  std::array<int, kTaskNames.size()> passed{};
  std::uint64_t seed = 1;
  std::function<void(std::string_view)> progress;
};

// Returns a file for ParseNarrowModels, or nothing if there are too few words to learn from.
absl::StatusOr<std::string> Distil(const Pack& pack, std::span<const Example> examples,
                                   const DistilSettings& settings);

}  // namespace wordkin
