#include "neural/torch/script_loss.h"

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
  return InitializeLayers(architecture_.Shapes(), random);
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
  return (Surprise(decoded.actions, actions) +
          kClassLossWeight * Surprise(network.Classify(start), classes)) /
         static_cast<double>(batch.size());
}

}  // namespace wordkin
