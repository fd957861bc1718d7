#include "neural/torch/optimizer.h"

#include <c10/core/GradMode.h>

#include "neural/schedule.h"

namespace wordkin {
namespace {

constexpr double kMaxGradientNorm = 2;

}  // namespace

Optimizer::Optimizer(const Parameters& initial, at::Device device) : steps_(at::zeros({}, device)) {
  for (const at::Tensor& values : initial) {
    const at::Tensor& parameter = parameters_.emplace_back(values.to(device));
    means_.push_back(at::zeros_like(parameter));
    variances_.push_back(at::zeros_like(parameter));
    parameter.set_requires_grad(true);
  }
}

Parameters Optimizer::State() const {
  Parameters state = {steps_};
  for (const Parameters* part : {&parameters_, &means_, &variances_}) {
    for (const at::Tensor& tensor : *part) state.push_back(tensor.detach());
  }
  return state;
}

void Optimizer::Step(double learning_rate, double weight_decay) {
  const c10::NoGradGuard no_gradients;
  Parameters gradients;
  Parameters squares;
  for (const at::Tensor& parameter : parameters_) {
    gradients.push_back(parameter.grad().defined() ? parameter.grad().contiguous()
                                                   : at::zeros_like(parameter));
    parameter.mutable_grad().reset();
    squares.push_back(gradients.back().view(-1).dot(gradients.back().view(-1)));
  }
  const at::Tensor norm = at::stack(squares).sum(at::kDouble).sqrt();
  steps_ += 1;
  at::_fused_adamw_(parameters_, gradients, means_, variances_, {},
                    Parameters(parameters_.size(), steps_), learning_rate, kMeanDecay,
                    kVarianceDecay, weight_decay, /*eps=*/1e-8, /*amsgrad=*/false,
                    /*maximize=*/false,
                    /*grad_scale=*/(norm / kMaxGradientNorm).clamp_min(1).to(at::kFloat));
}

}  // namespace wordkin
