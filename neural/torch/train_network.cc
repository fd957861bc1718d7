// Trains the network.
#include "neural/backpropagation.h"
#include "neural/torch/script_loss.h"
#include "neural/torch/trainer.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr Schedule kSchedule{.batch_size = 64, .learning_rate = 7e-3, .weight_decay = 0.06};

at::Tensor OnProcessor(Backpropagation& backpropagation, const Parameters& parameters,
                       const ScriptBatch& batch, std::optional<std::uint64_t> seed) {
  std::vector<Backpropagation::Parameter> own;
  for (const at::Tensor& parameter : parameters) {
    const size_t size = parameter.numel();
    parameter.mutable_grad() = at::zeros_like(parameter);
    own.push_back(
        {{parameter.data_ptr<float>(), size}, {parameter.grad().data_ptr<float>(), size}});
  }
  return at::scalar_tensor(backpropagation.Run(own, batch, seed));
}

class ScriptLikelihood final : public Objective {
 public:
  ScriptLikelihood(const Architecture& architecture, std::span<const NetworkExample> examples)
      : architecture_(architecture), examples_(examples), backpropagation_(architecture) {}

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
    return InitializeLayers(architecture_.Shapes(), random);
  }

  at::Tensor Backward(const Parameters& parameters, std::span<const int> chosen,
                      const at::Generator& random) const override {
    const ScriptBatch batch(architecture_.vocabulary, examples_, chosen);
    if (parameters[0].is_cpu())
      return OnProcessor(backpropagation_, parameters, batch,
                         at::randint(INT64_MAX, {}, random, at::kLong).item<std::int64_t>());
    const at::Tensor loss = ScriptLoss(architecture_, parameters, batch, random);
    loss.backward();
    return loss;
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
  mutable Backpropagation backpropagation_;
};

}  // namespace

std::vector<float> NetworkGradient(const Architecture& architecture,
                                   std::span<const NetworkExample> examples, bool reference) {
  const Parameters parameters = InitializeLayers(architecture.Shapes(), NewGenerator(at::kCPU, 1));
  for (const at::Tensor& parameter : parameters) parameter.add_(0.01).set_requires_grad(true);
  std::vector<int> all(examples.size());
  std::iota(all.begin(), all.end(), 0);
  const ScriptBatch batch(architecture.vocabulary, examples, all);
  Backpropagation backpropagation(architecture);
  const at::Tensor loss = reference ? ScriptLoss(architecture, parameters, batch, {})
                                    : OnProcessor(backpropagation, parameters, batch, {});
  if (reference) loss.backward();
  std::vector<float> values = {loss.item<float>()};
  for (const at::Tensor& parameter : parameters) {
    const at::Tensor slopes =
        parameter.grad().defined() ? parameter.grad().contiguous() : at::zeros_like(parameter);
    std::ranges::copy(ToSpan(slopes), std::back_inserter(values));
  }
  return values;
}

absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                         std::span<const NetworkExample> examples,
                                         const TrainingOptions& options) {
  return Train(ScriptLikelihood(architecture, examples), kSchedule, options,
               DeviceFor(options.cuda));
}

}  // namespace wordkin
