// AdamW with a bound on the gradient's norm. A step never waits for the device.
#pragma once

#include "neural/torch/ops.h"

namespace wordkin {

class Optimizer {
 public:
  Optimizer(const Parameters& initial, at::Device device);

  const Parameters& parameters() const { return parameters_; }
  // All that a run needs to go on. Writing to these tensors sets it.
  Parameters State() const;

  // Uses up the gradients that the parameters hold.
  void Step(double learning_rate, double weight_decay);

 private:
  Parameters parameters_;
  Parameters means_;
  Parameters variances_;
  at::Tensor steps_;
};

}  // namespace wordkin
