// Trains the network.
#include "neural/torch/script_loss.h"
#include "neural/torch/trainer.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr Schedule kSchedule{.batch_size = 64, .learning_rate = 7e-3, .weight_decay = 0.06};

class ScriptLikelihood final : public Objective {
 public:
  ScriptLikelihood(const Architecture& architecture, std::span<const NetworkExample> examples)
      : architecture_(architecture), examples_(examples), loss_(architecture, examples) {}

  std::vector<int> ExampleSizes() const override {
    std::vector<int> sizes;
    for (const auto& example : examples_) {
      sizes.push_back(static_cast<int>(example.folded.size()));
    }
    return sizes;
  }

  std::uint64_t Fingerprint() const override {
    std::uint64_t hash = Hash(architecture_.hidden, architecture_.vocabulary.tokens(),
                              architecture_.vocabulary.letters());
    for (const NetworkExample& example : examples_) {
      hash = Hash(hash, LettersView(example.folded), example.casing, example.task,
                  LettersView(example.output), example.word_class);
    }
    return hash;
  }

  Parameters Initialize(const at::Generator& random) const override {
    return loss_.Initialize(random);
  }

  at::Tensor Loss(const Parameters& parameters, std::span<const int> batch,
                  const at::Generator& random) const override {
    return loss_.Of(parameters, batch, random);
  }

  std::string Export(const Parameters& parameters) const override {
    TensorWriter writer;
    WriteArchitecture(architecture_, writer);
    auto parameter = parameters.begin();
    for (const LayerShape& shape : architecture_.Shapes()) {
      writer.AddMatrix(shape.name, ToSpan(parameter[0]), shape.columns);
      if (!shape.table) writer.AddFloats(shape.name + ".bias", ToSpan(parameter[1]));
      parameter += 2;
    }
    return writer.Finish();
  }

 private:
  const Architecture& architecture_;
  std::span<const NetworkExample> examples_;
  ScriptLoss loss_;
};

}  // namespace

absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                         std::span<const NetworkExample> examples,
                                         const TrainingOptions& options) {
  return Train(ScriptLikelihood(architecture, examples), kSchedule, options,
               DeviceFor(options.cuda));
}

}  // namespace wordkin
