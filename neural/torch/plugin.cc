// The plugin's entry point, and the back end that runs a stored model on LibTorch.
#include <ATen/Parallel.h>

#include "neural/torch/trainer.h"

namespace wordkin {
namespace {

class TorchBackend final : public Backend {
 public:
  explicit TorchBackend(const Model& model) : architecture_(model.architecture) {
    for (int layer = 0; layer < kLayers; ++layer) {
      const Matrix& weights = model.weights[layer];
      parameters_.push_back(ToTensor(weights.ToFloats()).view({weights.rows, weights.columns}));
      parameters_.push_back(ToTensor(model.biases[layer]));
    }
  }

  std::unique_ptr<Session> NewSession() const override {
    at::set_num_threads(1);  // The engine spreads batches over threads itself.
    return std::make_unique<NetworkSession<TorchOps>>(architecture_, TorchOps(parameters_));
  }

  size_t batch_size() const override { return 256; }

 private:
  const Architecture& architecture_;
  Parameters parameters_;
};

class Plugin final : public TorchPlugin {
 public:
  std::unique_ptr<Backend> NewBackend(const Model& model) const override {
    return std::make_unique<TorchBackend>(model);
  }

  absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                           std::span<const NetworkExample> examples,
                                           const TrainingOptions& options) const override {
    return wordkin::TrainNetwork(architecture, examples, options);
  }

  absl::StatusOr<std::string> TrainRanker(std::span<const RankerExample> examples,
                                          size_t max_features,
                                          const TrainingOptions& options) const override {
    return wordkin::TrainRanker(examples, max_features, options);
  }
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const TorchPlugin* WordkinTorchPlugin() {
  static const Plugin plugin;
  return &plugin;
}

}  // namespace wordkin
