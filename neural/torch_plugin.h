// Everything that needs LibTorch, behind one interface. It is a plugin, loaded on demand, because
// linking LibTorch costs every start 230 ms and 119 MB.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "neural/device_choice.h"
#include "neural/example.h"
#include "neural/model.h"
#include "neural/rewriter.h"
#include "neural/session.h"

namespace wordkin {

struct TrainingOptions {
  int epochs = 1;
  std::uint64_t seed = 1;
  // The state is saved here after each epoch. A run with the same examples and options resumes
  // from it and ends with the same weights as an unbroken run. Empty: save nothing.
  std::filesystem::path checkpoint;
  std::function<void(int epoch, double loss)> progress;
  bool cuda = false;
};

class TorchPlugin {
 public:
  // Looks beside the running program, in ../lib.
  static absl::StatusOr<const TorchPlugin*> Load();

  virtual ~TorchPlugin() = default;

  // Fails, naming the remedy, unless there is a GPU to use.
  virtual absl::Status CheckCuda() const = 0;

  struct Placement {
    bool cuda = false;
    bool half = false;  // 16-bit floats in place of 32.
  };

  // Runs the stored weights in floats.
  virtual absl::StatusOr<std::unique_ptr<Backend>> NewBackend(const Model& model,
                                                              Placement placement) const = 0;

  // It uses one thread, and returns a file for Model::Parse.
  virtual absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                                   std::span<const NetworkExample> examples,
                                                   const TrainingOptions& options) const = 0;

  // For tests: the loss of a new network without dropout, and then its gradient. They come from
  // neural/backpropagation.h, or from LibTorch as the `reference`.
  virtual std::vector<float> NetworkGradient(const Architecture& architecture,
                                             std::span<const NetworkExample> examples,
                                             bool reference) const = 0;

  // The networks among the baselines. The first returns what the second takes.
  virtual absl::StatusOr<std::string> TrainTranslator(const TranslatorOptions& translator,
                                                      std::span<const TextPair> pairs,
                                                      const TrainingOptions& options) const = 0;
  virtual absl::StatusOr<std::unique_ptr<Rewriter>> OpenTranslator(
      TranslatorOptions::Kind kind, std::string_view bytes) const = 0;
};

}  // namespace wordkin
