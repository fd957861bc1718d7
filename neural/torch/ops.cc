#include "neural/torch/ops.h"

#include <algorithm>
#include <cmath>

#include "neural/script_batch.h"

namespace wordkin {

at::Tensor Drop(const at::Tensor& x, double rate, const at::Generator& random) {
  return x * at::empty_like(x).bernoulli_(1 - rate, random).mul_(1 / (1 - rate));
}

Parameters InitializeLayers(std::span<const LayerShape> shapes, const at::Generator& random) {
  Parameters parameters;
  for (const LayerShape& shape : shapes) {
    const double bound = shape.table ? 1 : 1 / std::sqrt(shape.columns);
    parameters.push_back(at::empty({shape.rows, shape.columns}).uniform_(-bound, bound, random));
    parameters.push_back(at::zeros({shape.rows}));
  }
  return parameters;
}

at::Tensor Surprise(const at::Tensor& predicted, std::span<const int> right) {
  return at::nll_loss(predicted, ToIndices(right, predicted.device()), {}, at::Reduction::Sum,
                      /*ignore_index=*/-1);
}

at::Tensor TorchOps::Embed(Layer table, std::span<const int> tokens) const {
  Tensor indices = ToIndices(tokens, parameters_[0].device());
  if (random_ && table != kEchoes) {
    indices.masked_fill_(at::rand(indices.sizes(), random_, indices.device()) < kTokenDropout,
                         Vocabulary::kUnknown);
  }
  return at::embedding(Weights(table), indices);
}

at::Tensor TorchOps::Rows(const Tensor& x, std::span<const int> indices) {
  return at::embedding(x, ToIndices(indices, x.device()));
}

std::vector<at::Tensor> TorchOps::Split(const Tensor& x, std::span<const int> sizes) {
  if (sizes.size() == 1) return {x};
  return x.split_with_sizes(std::vector<std::int64_t>(sizes.begin(), sizes.end()));
}

at::Tensor TorchOps::Stack(const std::vector<Tensor>& blocks) {
  return blocks.size() == 1 ? blocks[0] : at::cat(blocks);
}

at::Tensor TorchOps::Linear(int layer, std::initializer_list<Tensor> inputs) const {
  return at::linear(inputs.size() == 1 ? *inputs.begin() : at::cat(inputs, 1), Weights(layer),
                    parameters_[size_t{2} * layer + 1]);
}

at::Tensor TorchOps::Dropout(const Tensor& x) const {
  return random_ ? Drop(x, kNetworkDropout, *random_) : x;
}

at::Tensor TorchOps::Gru(int layer, const Tensor& gates, const Tensor& state) const {
  const Tensor old = state.size(0) == gates.size(0) ? state : state.narrow(0, 0, gates.size(0));
  const std::int64_t hidden = old.size(1);
  const std::vector<Tensor> input = gates.split_with_sizes({2 * hidden, hidden}, 1);
  const std::vector<Tensor> past = Linear(layer, {old}).split_with_sizes({2 * hidden, hidden}, 1);
  const std::vector<Tensor> reset_keep = (input[0] + past[0]).sigmoid_().chunk(2, 1);
  return at::addcmul(input[1], reset_keep[0], past[1]).tanh_().lerp(old, reset_keep[1]);
}

at::Tensor TorchOps::Point(const Tensor& emissions, const Tensor& queries, const Tensor& keys,
                           std::span<const Window> windows) {
  const std::int64_t rows = emissions.size(0);
  const int width = std::ranges::max(windows, {}, &Window::last).last + 1;
  std::vector<int> bounds;
  for (const auto& [first, cursor, last] : windows)
    bounds.insert(bounds.end(), {first, cursor, last});
  const std::vector<Tensor> columns = ToIndices(bounds, keys.device()).view({rows, 3, 1}).unbind(1);
  const Tensor positions = at::arange(width, columns[0].options());
  const Tensor outside = (positions <= columns[1]).logical_or_(positions > columns[2]);
  const Tensor barriers = keys.new_zeros({rows, width}).masked_fill_(outside, kImpossible);
  const Tensor moves = at::baddbmm(barriers.unsqueeze(2),
                                   at::embedding(keys, columns[0] + positions.minimum(columns[2])),
                                   queries.view({rows, 2, kKeySize}).transpose(1, 2));
  return LogSoftmax(at::cat({emissions, moves.flatten(1)}, 1));
}

Distributions TorchOps::Read(const Tensor& x) {
  read_ = ToHost(x);
  read_rows_.clear();
  const std::span<const float> values = ToSpan(read_);
  const size_t columns = x.size(1);
  for (size_t at = 0; at < values.size(); at += columns) read_rows_.push_back(&values[at]);
  return read_rows_;
}

}  // namespace wordkin
