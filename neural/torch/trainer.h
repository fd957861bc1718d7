// The training loop that all models share: seeded, resumable, AdamW with warm-up and linear decay.
#pragma once

#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "neural/torch/errors.h"
#include "neural/torch/ops.h"
#include "neural/torch_plugin.h"

namespace wordkin {

class Objective {
 public:
  virtual ~Objective() = default;

  // Examples of like size share a batch.
  virtual std::vector<int> ExampleSizes() const = 0;
  // Changes whenever the examples do.
  virtual std::uint64_t Fingerprint() const = 0;
  virtual Parameters Initialize(const at::Generator& random) const = 0;
  // Returns the loss, and leaves its gradient in the parameters.
  virtual at::Tensor Backward(const Parameters& parameters, std::span<const int> batch,
                              const at::Generator& random) const = 0;
  virtual std::string Export(const Parameters& parameters) const = 0;
};

struct Schedule {
  size_t batch_size = 0;
  double learning_rate = 0;
  double weight_decay = 0;
};

absl::StatusOr<std::string> Train(const Objective& objective, const Schedule& schedule,
                                  const TrainingOptions& options, at::Device device);

std::vector<float> NetworkGradient(const Architecture& architecture,
                                   std::span<const NetworkExample> examples, bool reference);
absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                         std::span<const NetworkExample> examples,
                                         const TrainingOptions& options);
absl::StatusOr<std::string> TrainTranslator(const TranslatorOptions& translator,
                                            std::span<const TextPair> pairs,
                                            const TrainingOptions& options);

}  // namespace wordkin
