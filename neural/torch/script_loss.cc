#include "neural/torch/script_loss.h"

namespace wordkin {

at::Tensor ScriptLoss(const Architecture& architecture, const Parameters& parameters,
                      const ScriptBatch& batch, const std::optional<at::Generator>& random) {
  Network network(architecture, TorchOps(parameters, random));
  const auto [actions, classes] = batch.Predict(network);
  return (Surprise(actions, batch.actions) + kClassLossWeight * Surprise(classes, batch.classes)) /
         static_cast<double>(batch.queries.size());
}

}  // namespace wordkin
