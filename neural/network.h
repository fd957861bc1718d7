// The network, defined once over a small set of operations. LibTorch provides them for training
// and as the oracle (neural/torch/ops.h), int8 kernels for inference (neural/int8.cc).
//
// A two-layer bidirectional GRU gives each position between two letters a memory. The decoder,
// another GRU, reads the memory under its cursor (hard monotonic attention) and either emits a
// letter or attends over the positions ahead to choose where to copy or skip to (pointer
// attention). Every matrix product reads values in [-1, 1], so the int8 path needs no calibration.
//
// `Ops` has a matrix type `Tensor` and these members:
//   Embed(table, tokens)        rows of a table
//   Rows(x, indices)            rows of x
//   Split(x, sizes), Stack(xs)  consecutive blocks of rows, and the inverse
//   Zeros(rows, columns)
//   Linear(layer, {x, ...}[, y])  the layer applied to the inputs side by side, plus y
//   Dense(layer, {x, ...})      the tanh of that
//   Dropout(x), LogSoftmax(x)
//   Gru(layer, gates, state)    one step for the first rows of `state`
//   Point(emissions, queries, keys, windows)   log-probabilities of all actions
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "neural/architecture.h"
#include "neural/layout.h"
#include "neural/session.h"

namespace wordkin {

// The score of a move outside its window.
inline constexpr float kImpossible = -1e4F;

// The positions that a step may move to: cursor < position <= last, with keys from row `first`.
struct Window {
  int first = 0;
  int cursor = 0;
  int last = 0;
};

template <class Ops>
class Network {
 public:
  using Tensor = typename Ops::Tensor;

  Network(const Architecture& architecture, Ops ops)
      : architecture_(architecture), ops_(std::move(ops)) {}

  Ops& ops() { return ops_; }

  // Reads a batch of words and returns the decoder's first state for each.
  Tensor Encode(std::span<const Query> queries) {
    layout_.Reset(architecture_.vocabulary, queries);
    const auto& [packing, lengths, forward_tokens, backward_tokens, mirror, forward_rows,
                 backward_rows, firsts, lasts] = layout_;
    const Tensor zeros = ops_.Zeros(packing.sizes()[0], architecture_.hidden);
    const auto read = [&](Layer layer, const Tensor& gates) {
      return Recur(layer, gates, layout_.packing.sizes(), zeros);
    };
    const Tensor left = ops_.Dropout(read(kForward, ops_.Embed(kForwardTokens, forward_tokens)));
    const Tensor right = ops_.Dropout(
        ops_.Rows(read(kBackward, ops_.Embed(kBackwardTokens, backward_tokens)), mirror));
    const Tensor forward = read(kUpperForward, ops_.Linear(kUpperForwardInput, {left, right}));
    const Tensor backward =
        read(kUpperBackward, ops_.Rows(ops_.Linear(kUpperBackwardInput, {left, right}), mirror));
    memory_ = Dense(kMemory, ops_.Rows(forward, forward_rows), ops_.Rows(backward, backward_rows));
    keys_ = ops_.Linear(kKeys, {memory_});
    return Dense(kStart, ops_.Rows(memory_, firsts), ops_.Rows(memory_, lasts));
  }

  Tensor Classify(const Tensor& start) { return ops_.LogSoftmax(ops_.Linear(kClassHead, {start})); }

  struct Decoded {
    Tensor states;
    Tensor actions;
  };

  // Runs the decoder from `state` over steps packed in blocks of `sizes` (see Packing).
  Decoded Decode(const Tensor& state, const Steps& steps, std::span<const int> sizes) {
    positions_.clear();
    windows_.clear();
    for (size_t i = 0; i < steps.words.size(); ++i) {
      const int first = layout_.firsts[steps.words[i]];
      positions_.push_back(first + steps.cursors[i]);
      windows_.push_back({first, steps.cursors[i], layout_.lasts[steps.words[i]] - first});
    }
    const Tensor under_cursor = ops_.Rows(memory_, positions_);
    const Tensor gates = ops_.Linear(kCursor, {under_cursor}, ops_.Embed(kEchoes, steps.echoes));
    const Tensor states = Recur(kDecoder, gates, sizes, state);
    const Tensor output = Dense(kOutput, states, under_cursor);
    return {states, ops_.Point(ops_.Linear(kEmissions, {output}), ops_.Linear(kQueries, {output}),
                               keys_, windows_)};
  }

 private:
  Tensor Dense(Layer layer, const Tensor& left, const Tensor& right) {
    return ops_.Dense(layer, {ops_.Dropout(left), ops_.Dropout(right)});
  }

  Tensor Recur(Layer layer, const Tensor& gates, std::span<const int> sizes, Tensor state) {
    auto blocks = ops_.Split(gates, sizes);
    for (Tensor& block : blocks) block = state = ops_.Gru(layer, block, state);
    return ops_.Stack(blocks);
  }

  const Architecture& architecture_;
  Ops ops_;
  Tensor memory_;
  Tensor keys_;
  Layout layout_;
  std::vector<int> positions_;
  std::vector<Window> windows_;
};

// Needs two more members of `Ops`: Reset(), which frees all tensors, and Read(x).
template <class Ops>
class NetworkSession final : public Session {
 public:
  NetworkSession(const Architecture& architecture, Ops ops)
      : network_(architecture, std::move(ops)) {}

  void Start(std::span<const Query> queries) override {
    network_.ops().Reset();
    start_ = network_.Encode(queries);
    classes_ = network_.Classify(start_);
  }

  Distributions Rewind() override {
    states_ = start_;
    return network_.ops().Read(classes_);
  }

  Distributions Advance(std::span<const int> parents, const Steps& steps) override {
    const int sizes[] = {static_cast<int>(parents.size())};
    const auto decoded = network_.Decode(network_.ops().Rows(states_, parents), steps, sizes);
    states_ = decoded.states;
    return network_.ops().Read(decoded.actions);
  }

 private:
  Network<Ops> network_;
  typename Ops::Tensor start_;
  typename Ops::Tensor classes_;
  typename Ops::Tensor states_;
};

}  // namespace wordkin
