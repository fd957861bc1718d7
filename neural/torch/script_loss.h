// What the network learns: the likelihood of each example's edit script and class.
#pragma once

#include "neural/script_batch.h"
#include "neural/torch/ops.h"

namespace wordkin {

// The mean over the batch. `random` is of the parameters' device. Without it there is no dropout.
at::Tensor ScriptLoss(const Architecture& architecture, const Parameters& parameters,
                      const ScriptBatch& batch, const std::optional<at::Generator>& random);

}  // namespace wordkin
