// What the network learns: the likelihood of each example's edit script and class.
#include <cmath>

#include "neural/torch/trainer.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr Schedule kSchedule{.batch_size = 64, .learning_rate = 7e-3, .weight_decay = 0.06};
constexpr double kClassLossWeight = 0.5;

class ScriptLikelihood final : public Objective {
 public:
  ScriptLikelihood(const Architecture& architecture, std::span<const NetworkExample> examples)
      : architecture_(architecture), examples_(examples) {
    for (const NetworkExample& example : examples) {
      scripts_.push_back(architecture.vocabulary.ToScript(example.word.folded, example.output));
    }
  }

  std::vector<int> ExampleSizes() const override {
    std::vector<int> sizes;
    for (const auto& example : examples_) {
      sizes.push_back(static_cast<int>(example.word.folded.size()));
    }
    return sizes;
  }

  std::uint64_t Fingerprint() const override {
    std::uint64_t hash = Hash(architecture_.hidden, architecture_.vocabulary.tokens(),
                              LettersView(architecture_.vocabulary.letters()));
    for (const NetworkExample& example : examples_) {
      hash = Hash(hash, LettersView(example.word.letters), example.task,
                  LettersView(example.output), example.word_class);
    }
    return hash;
  }

  Parameters Initialize(const at::Generator& random) const override {
    Parameters parameters;
    for (const LayerShape& shape : architecture_.Shapes()) {
      const double bound = shape.table ? 1 : 1 / std::sqrt(shape.columns);
      parameters.push_back(at::empty({shape.rows, shape.columns}).uniform_(-bound, bound, random));
      parameters.push_back(at::zeros({shape.rows}));
    }
    return parameters;
  }

  at::Tensor Loss(const Parameters& parameters, std::span<const int> batch,
                  const at::Generator& random) const override {
    std::vector<Query> queries;
    std::vector<int> lengths;
    std::vector<int> classes;
    for (const int example : batch) {
      queries.push_back({&examples_[example].word, examples_[example].task});
      lengths.push_back(static_cast<int>(scripts_[example].size()));
      classes.push_back(examples_[example].word_class);
    }
    const Vocabulary& vocabulary = architecture_.vocabulary;
    const Packing packing(lengths);
    Steps steps;
    std::vector<int> actions;
    std::vector<int> cursors(batch.size());
    for (size_t step = 0; step < packing.sizes().size(); ++step) {
      for (const int word : std::span(packing.order()).first(packing.sizes()[step])) {
        const Script& script = scripts_[batch[word]];
        steps.Add(word,
                  step == 0 ? vocabulary.TaskToken(queries[word].task)
                            : vocabulary.Echo(script[step - 1]),
                  cursors[word]);
        actions.push_back(script[step]);
        cursors[word] = vocabulary.CursorAfter(script[step], cursors[word]);
      }
    }
    Network network(architecture_, TorchOps(parameters, random));
    const at::Tensor start = network.Encode(queries);
    const auto decoded =
        network.Decode(TorchOps::Rows(start, packing.order()), steps, packing.sizes());
    const auto surprise = [](const at::Tensor& predicted, std::span<const int> right) {
      return at::nll_loss(predicted, ToIndices(right), {}, at::Reduction::Sum, /*ignore_index=*/-1);
    };
    return (surprise(decoded.actions, actions) +
            kClassLossWeight * surprise(network.Classify(start), classes)) /
           static_cast<double>(batch.size());
  }

  std::string Export(const Parameters& parameters) const override {
    TensorWriter writer;
    architecture_.Write(writer);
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
  std::vector<Script> scripts_;
};

}  // namespace

absl::StatusOr<std::string> TrainNetwork(const Architecture& architecture,
                                         std::span<const NetworkExample> examples,
                                         const TrainingOptions& options) {
  return Train(ScriptLikelihood(architecture, examples), kSchedule, options);
}

}  // namespace wordkin
