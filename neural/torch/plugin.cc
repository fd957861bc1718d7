// The plugin's entry point.
#include "neural/torch/backend.h"
#include "neural/torch/trainer.h"
#include "neural/torch/translator_search.h"

namespace wordkin {
namespace {

// The best for the processor's caches.
constexpr size_t kOracleBatch = 256;

class Plugin final : public TorchPlugin {
 public:
  absl::Status CheckCuda() const override {
    if (!at::hasCUDA()) {
      return absl::UnavailableError(
          at::detail::getCUDAHooks().isBuilt()
              ? "no CUDA GPU was found; check the driver with nvidia-smi, or use --device cpu"
              : "this LibTorch has no CUDA; see docs/gpu.md, or use --device cpu");
    }
    // A GPU that is full, or that this build has no kernels for, shows only when it gets work.
    const absl::Status works = Catching([]() -> absl::Status {
      const at::Tensor ones = at::ones({8, 8}, at::TensorOptions(DeviceFor(true)).dtype(at::kHalf));
      ToHost(ones.mm(ones).tanh());
      return absl::OkStatus();
    });
    if (works.ok()) return absl::OkStatus();
    return absl::UnavailableError(
        absl::StrCat("the GPU cannot run this build (",
                     works.message().substr(0, works.message().find('\n')), "); use --device cpu"));
  }

  absl::StatusOr<std::unique_ptr<Backend>> NewBackend(const Model& model,
                                                      Placement placement) const override {
    Parameters parameters;
    for (int layer = 0; layer < kLayers; ++layer) {
      const Matrix& weights = model.weights[layer];
      parameters.push_back(ToTensor(weights.ToFloats()).view({weights.rows, weights.columns}));
      parameters.push_back(ToTensor(model.biases[layer]));
    }
    return Catching([&]() -> absl::StatusOr<std::unique_ptr<Backend>> {
      return NewTorchBackend(model.architecture, parameters, DeviceFor(placement.cuda),
                             placement.half ? at::kHalf : at::kFloat,
                             placement.cuda || placement.half ? kGpuBatch : kOracleBatch);
    });
  }

  absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                           std::span<const NetworkExample> examples,
                                           const TrainingOptions& options) const override {
    return wordkin::TrainNetwork(architecture, examples, options);
  }

  std::vector<float> NetworkGradient(const Architecture& architecture,
                                     std::span<const NetworkExample> examples,
                                     bool reference) const override {
    return wordkin::NetworkGradient(architecture, examples, reference);
  }

  absl::StatusOr<std::string> TrainTranslator(const TranslatorOptions& translator,
                                              std::span<const TextPair> pairs,
                                              const TrainingOptions& options) const override {
    return wordkin::TrainTranslator(translator, pairs, options);
  }

  absl::StatusOr<std::unique_ptr<Rewriter>> OpenTranslator(TranslatorOptions::Kind kind,
                                                           std::string_view bytes) const override {
    return wordkin::OpenTranslator(kind, bytes);
  }
};

}  // namespace

extern "C" [[gnu::visibility("default")]] const TorchPlugin* WordkinTorchPlugin() {
  static const Plugin plugin;
  return &plugin;
}

}  // namespace wordkin
