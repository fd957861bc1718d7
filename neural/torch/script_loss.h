// What the network learns: the likelihood of each example's edit script and class.
#pragma once

#include <span>
#include <vector>

#include "neural/example.h"
#include "neural/torch/ops.h"

namespace wordkin {

// Points to the architecture and the examples.
class ScriptLoss {
 public:
  ScriptLoss(const Architecture& architecture, std::span<const NetworkExample> examples);

  // On the processor.
  Parameters Initialize(const at::Generator& random) const;
  // The mean over these examples. `random` is of the parameters' device.
  at::Tensor Of(const Parameters& parameters, std::span<const int> batch,
                const at::Generator& random) const;

 private:
  const Architecture& architecture_;
  std::span<const NetworkExample> examples_;
  std::vector<Script> scripts_;
};

}  // namespace wordkin
