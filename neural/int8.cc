#include "neural/int8.h"

#include <algorithm>
#include <initializer_list>

#include "neural/kernels.h"
#include "neural/network.h"
#include "neural/row_lists.h"
#include "text/hash.h"

namespace wordkin {
namespace {

struct Weights {
  explicit Weights(const Model& source) : model(source) {
    const auto shapes = model.architecture.Shapes();
    for (int layer = 0; layer < kLayers; ++layer) {
      if (shapes[layer].table) {
        const std::vector<float> floats = model.weights[layer].ToFloats();
        tables[layer].assign(floats.begin(), floats.end());
      } else {
        layers[layer] = std::make_unique<PackedLayer>(model.weights[layer], model.biases[layer],
                                                      shapes[layer].recurrent);
      }
    }
  }

  const Model& model;
  std::array<hwy::AlignedVector<float>, kLayers> tables;
  std::array<std::unique_ptr<PackedLayer>, kLayers> layers;
};

// The operations of neural/network.h. A tensor is a list of pointers to rows, so that choosing,
// splitting and stacking rows copies no numbers, and equal pointers show equal rows.
class Int8Ops {
 public:
  struct Tensor {
    FloatRows rows;
    int columns = 0;
    bool embedded = false;  // Rows of a table, which repeat.
  };

  explicit Int8Ops(const Weights& weights) : weights_(weights) {}

  Tensor Embed(Layer table, std::span<const int> tokens) {
    const int columns = weights_.model.weights[table].columns;
    const auto row = [&](size_t r) {
      return &weights_.tables[table][static_cast<size_t>(tokens[r]) * columns];
    };
    return {Gather(tokens.size(), row), columns, true};
  }

  Tensor Rows(const Tensor& x, std::span<const int> indices) {
    return {Gather(indices.size(), [&](size_t r) { return x.rows[indices[r]]; }), x.columns};
  }

  std::span<Tensor> Split(const Tensor& x, std::span<const int> sizes) {
    return SplitRows(x, sizes, arena_);
  }
  Tensor Stack(std::span<const Tensor> blocks) { return StackRows(blocks, arena_); }

  Tensor Zeros(int rows, int columns) {
    const std::span zeros = arena_.Allocate<float>(ActivationSize(columns));
    std::ranges::fill(zeros, 0);
    Quantize(zeros.data(), columns);
    return {Gather(rows, [&](size_t) { return zeros.data(); }), columns};
  }

  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs, const Tensor& plus) {
    const PackedLayer& packed = *weights_.layers[layer];
    const auto multiply = [&](float* out) { Multiply(packed, Operands(inputs), plus.rows, out); };
    return {Compute(inputs.begin()->rows.size(), packed.outputs, multiply), Outputs(layer)};
  }
  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs) {
    return Linear(layer, inputs, {});
  }

  Tensor Dense(Layer layer, std::initializer_list<Tensor> inputs) {
    const PackedLayer& packed = *weights_.layers[layer];
    const auto multiply = [&](float* out) { MultiplyTanh(packed, Operands(inputs), out); };
    return {Compute(inputs.begin()->rows.size(), ActivationSize(packed.units), multiply),
            packed.units};
  }

  static Tensor Dropout(const Tensor& x) { return x; }

  Tensor LogSoftmax(const Tensor& x) {
    return Normalize(x, [](size_t) { return 0; }, [](size_t, float*) {});
  }

  Tensor Gru(Layer layer, const Tensor& gates, const Tensor& state) {
    const FloatRows old = state.rows.first(gates.rows.size());
    return {gates.embedded ? StepDistinct(layer, gates.rows, old) : Step(layer, gates.rows, old),
            state.columns};
  }

  Tensor Point(const Tensor& emissions, const Tensor& queries, const Tensor& keys,
               std::span<const Window> windows) {
    const auto count = [&](size_t r) { return 2 * (windows[r].last + 1); };
    return Normalize(emissions, count, [&](size_t r, float* moves) {
      const Window& window = windows[r];
      const size_t next = window.cursor + 1;
      Attend(queries.rows[r], keys.rows.subspan(window.first + next, window.last - window.cursor),
             kKeySize, moves + 2 * next);
    });
  }

  void Reset() { arena_.Reset(); }
  static Distributions Read(const Tensor& x) { return x.rows; }

 private:
  int Outputs(Layer layer) const { return weights_.layers[layer]->units; }

  // A layer reads one tensor, or two of the same width.
  static Inputs Operands(std::initializer_list<Tensor> inputs) {
    return {inputs.begin()->rows, inputs.size() > 1 ? inputs.begin()[1].rows : FloatRows()};
  }

  FloatRows Gather(size_t count, const auto& row_at) {
    const std::span rows = arena_.Allocate<const float*>(count);
    for (size_t r = 0; r < count; ++r) rows[r] = row_at(r);
    return rows;
  }

  FloatRows Compute(size_t count, int stride, const auto& fill) {
    float* out = arena_.Allocate<float>(count * stride).data();
    fill(out);
    return Gather(count, [&](size_t r) { return out + r * stride; });
  }

  FloatRows Step(Layer layer, FloatRows gates, FloatRows states) {
    const PackedLayer& packed = *weights_.layers[layer];
    return Compute(gates.size(), ActivationSize(packed.inputs),
                   [&](float* out) { StepGru(packed, gates, states, out); });
  }

  // Words that start alike reach the same states, and each of those is computed once.
  FloatRows StepDistinct(Layer layer, FloatRows gates, FloatRows states) {
    const std::span distinct_gates = arena_.Allocate<const float*>(gates.size());
    const std::span distinct_states = arena_.Allocate<const float*>(gates.size());
    const std::span places = arena_.Allocate<size_t>(gates.size());
    std::array<std::uint8_t, 256> guesses{};  // By hash.
    size_t count = 0;
    for (size_t r = 0; r < gates.size(); ++r) {
      distinct_gates[count] = gates[r];
      distinct_states[count] = states[r];
      std::uint8_t& guess = guesses[Hash(reinterpret_cast<std::uintptr_t>(gates[r]),
                                         reinterpret_cast<std::uintptr_t>(states[r])) >>
                                    56];
      const bool same = distinct_gates[guess] == gates[r] && distinct_states[guess] == states[r];
      places[r] = same ? guess : count;
      guess = places[r];
      count += places[r] == count ? 1 : 0;
    }
    const FloatRows next = Step(layer, distinct_gates.first(count), distinct_states.first(count));
    return Gather(gates.size(), [&](size_t r) { return next[places[r]]; });
  }

  // The log-softmax of each row followed by more(row) values, impossible unless `fill` sets them.
  Tensor Normalize(const Tensor& x, const auto& more, const auto& fill) {
    const std::span rows = arena_.Allocate<std::span<float>>(x.rows.size());
    for (size_t r = 0; r < rows.size(); ++r) {
      rows[r] = arena_.Allocate<float>(RoundUp(x.columns + more(r), kLanes));
      float* rest = std::copy_n(x.rows[r], x.columns, rows[r].data());
      std::ranges::fill(rows[r].subspan(x.columns), kImpossible);
      fill(r, rest);
    }
    LogSoftmaxInPlace(rows);
    return {Gather(rows.size(), [&](size_t r) { return rows[r].data(); })};
  }

  const Weights& weights_;
  Arena arena_;
};

class Int8Backend final : public Backend {
 public:
  explicit Int8Backend(const Model& model) : weights_(model) {}

  std::unique_ptr<Session> NewSession() const override {
    return std::make_unique<NetworkSession<Int8Ops>>(weights_.model.architecture,
                                                     Int8Ops(weights_));
  }

  size_t batch_size() const override { return 24; }

 private:
  Weights weights_;
};

}  // namespace

std::unique_ptr<Backend> NewInt8Backend(const Model& model) {
  return std::make_unique<Int8Backend>(model);
}

}  // namespace wordkin
