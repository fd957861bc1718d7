#include "neural/torch/script_loss.h"

#include <cmath>

namespace wordkin {
namespace {

constexpr double kClassLossWeight = 0.5;

}  // namespace

ScriptLoss::ScriptLoss(const Architecture& architecture, std::span<const NetworkExample> examples)
    : architecture_(architecture), examples_(examples) {
  for (const NetworkExample& example : examples) {
    architecture.vocabulary.AppendScript(example.folded, example.output, scripts_.emplace_back());
  }
}

Parameters ScriptLoss::Initialize(const at::Generator& random) const {
  Parameters parameters;
  for (const LayerShape& shape : architecture_.Shapes()) {
    const double bound = shape.table ? 1 : 1 / std::sqrt(shape.columns);
    parameters.push_back(at::empty({shape.rows, shape.columns}).uniform_(-bound, bound, random));
    parameters.push_back(at::zeros({shape.rows}));
  }
  return parameters;
}

at::Tensor ScriptLoss::Of(const Parameters& parameters, std::span<const int> batch,
                          const at::Generator& random) const {
  std::vector<Query> queries;
  std::vector<int> lengths;
  std::vector<int> classes;
  for (const int example : batch) {
    queries.push_back(
        {examples_[example].folded, examples_[example].casing, examples_[example].task});
    lengths.push_back(static_cast<int>(scripts_[example].size()));
    classes.push_back(examples_[example].word_class);
  }
  const Vocabulary& vocabulary = architecture_.vocabulary;
  Packing packing;
  packing.Reset(lengths);
  Steps steps;
  std::vector<int> actions;
  std::vector<int> cursors(batch.size());
  for (size_t step = 0; step < packing.sizes().size(); ++step) {
    for (const int word : std::span(packing.order()).first(packing.sizes()[step])) {
      const Script& script = scripts_[batch[word]];
      steps.Add(
          word,
          step == 0 ? vocabulary.TaskToken(queries[word].task) : vocabulary.Echo(script[step - 1]),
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
    return at::nll_loss(predicted, ToIndices(right, predicted.device()), {}, at::Reduction::Sum,
                        /*ignore_index=*/-1);
  };
  return (surprise(decoded.actions, actions) +
          kClassLossWeight * surprise(network.Classify(start), classes)) /
         static_cast<double>(batch.size());
}

}  // namespace wordkin
