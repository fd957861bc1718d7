// The network's operations (see neural/network.h) on LibTorch.
#pragma once

#include <ATen/ATen.h>

#include <initializer_list>
#include <optional>
#include <span>
#include <vector>

#include "neural/network.h"
#include "neural/torch/device.h"

namespace wordkin {

// Each layer's weights, then its bias (unused for a table). The network runs on their device, and
// in their precision up to its last softmax.
using Parameters = std::vector<at::Tensor>;

// Zeroes a share `rate` of the values and scales the rest up.
at::Tensor Drop(const at::Tensor& x, double rate, const at::Generator& random);

// On the processor.
Parameters InitializeLayers(std::span<const LayerShape> shapes, const at::Generator& random);

// The sum over rows of minus the log-probability of what is right. Rows with -1 are left out.
at::Tensor Surprise(const at::Tensor& predicted, std::span<const int> right);

class TorchOps {
 public:
  using Tensor = at::Tensor;

  // With `random`, for training: dropout is on.
  explicit TorchOps(const Parameters& parameters, std::optional<at::Generator> random = {})
      : parameters_(parameters), random_(std::move(random)) {}

  const Tensor& Weights(int layer) const { return parameters_[size_t{2} * layer]; }
  Tensor Embed(Layer table, std::span<const int> tokens) const;
  static Tensor Rows(const Tensor& x, std::span<const int> indices);
  static std::vector<Tensor> Split(const Tensor& x, std::span<const int> sizes);
  static Tensor Stack(const std::vector<Tensor>& blocks);
  Tensor Zeros(int rows, int columns) const { return parameters_[0].new_zeros({rows, columns}); }
  Tensor Linear(int layer, std::initializer_list<Tensor> inputs) const;
  Tensor Linear(int layer, std::initializer_list<Tensor> inputs, const Tensor& plus) const {
    return Linear(layer, inputs) + plus;
  }
  Tensor Dense(int layer, std::initializer_list<Tensor> inputs) const {
    return Linear(layer, inputs).tanh();
  }
  Tensor Dropout(const Tensor& x) const;
  static Tensor LogSoftmax(const Tensor& x) { return x.log_softmax(1, at::kFloat); }
  Tensor Gru(int layer, const Tensor& gates, const Tensor& state) const;
  static Tensor Point(const Tensor& emissions, const Tensor& queries, const Tensor& keys,
                      std::span<const Window> windows);

  void Reset() { read_.reset(); }
  Distributions Read(const Tensor& x);

 private:
  const Parameters& parameters_;
  std::optional<at::Generator> random_;
  Tensor read_;
  std::vector<const float*> read_rows_;
};

}  // namespace wordkin
