// Trains all that a pack learns from data: induced rules, network, combiners and calibration.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <set>
#include <string_view>

#include "absl/status/statusor.h"
#include "neural/device_choice.h"
#include "text/letters.h"
#include "tools/sources/manifest.h"

namespace wordkin {

struct TrainOptions {
  std::filesystem::path data;         // The folder that the manifest's data files are below.
  std::filesystem::path checkpoints;  // A folder. A run that was stopped resumes from it.
  std::uint64_t seed = 1;
  int threads = 0;                // 0 means one for each core. The result does not depend on it.
  Device device = Device::kAuto;  // For the network.
  bool induce = true;             // Whether rules are induced.
  bool borrow = true;             // See ReadExamples.
  // Called with one line at a time, from any thread.
  std::function<void(std::string_view)> progress = [](std::string_view) {};
};

// Writes the induced rules and the weights that the manifest names, all together.
absl::Status TrainPack(const Manifest& manifest, const TrainOptions& options);

// What `--system fst` learns, from all examples outside one fold.
struct HeldOutFold {
  std::string induced;
  std::array<std::string, kTaskNames.size()> combiners;
  std::set<Letters> words;  // Of the fold itself, folded: its inputs and their answers.
};

// Writes nothing.
absl::StatusOr<std::vector<HeldOutFold>> TrainHeldOut(const Manifest& manifest,
                                                      const TrainOptions& options);

}  // namespace wordkin
