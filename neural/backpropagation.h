// The network's loss and its gradient on a processor, in about half the time that LibTorch takes.
// The layers are those of neural/network.h, and LibTorch is the oracle.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "neural/architecture.h"
#include "neural/script_batch.h"

namespace wordkin {

// One thread's.
class Backpropagation {
 public:
  // A layer's weights or its bias, as in neural/torch/ops.h, and their gradient.
  struct Parameter {
    std::span<float> values;
    std::span<float> slopes;
  };

  explicit Backpropagation(const Architecture& architecture);
  ~Backpropagation();

  // Returns the mean loss, and adds its gradient to the slopes. Without a seed there is no dropout.
  double Run(std::span<const Parameter> parameters, const ScriptBatch& batch,
             std::optional<std::uint64_t> seed);

 private:
  struct State;

  std::unique_ptr<State> state_;
};

}  // namespace wordkin
