#include "neural/backpropagation.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <ranges>

#include "neural/float_kernels.h"
#include "neural/network.h"
#include "neural/row_lists.h"

namespace wordkin {
namespace {

using Parameter = Backpropagation::Parameter;

// The operations of neural/network.h. As in neural/int8.cc, a tensor is a list of rows, so choosing
// rows costs nothing in either direction. Every other operation leaves its way back on a tape.
class TapeOps {
 public:
  struct Tensor {
    DualRows rows;
    int columns = 0;
  };

  explicit TapeOps(const Architecture& architecture) : shapes_(architecture.Shapes()) {}

  void Start(std::span<const Parameter> parameters, std::optional<std::uint64_t> seed) {
    arena_.Reset();
    tape_.clear();
    parameters_ = parameters;
    random_.reset();
    if (seed) random_.emplace(*seed);
    for (int layer = 0; layer < kLayers; ++layer) {
      if (!shapes_[layer].table) Prepare(layer);
    }
  }

  void Finish() {
    for (const std::function<void()>& back : tape_ | std::views::reverse) back();
    for (int layer = 0; layer < kLayers; ++layer) {
      if (!shapes_[layer].table) AddSlopes(layer);
    }
  }

  Tensor Embed(Layer table, std::span<const int> tokens) {
    const size_t columns = shapes_[table].columns;
    const Parameter& rows = parameters_[size_t{2} * table];
    const auto row = [&](size_t r) {
      const bool hidden =
          random_ && table != kEchoes && std::bernoulli_distribution(kTokenDropout)(*random_);
      const size_t at = (hidden ? Vocabulary::kUnknown : tokens[r]) * columns;
      return DualRow{&rows.values[at], &rows.slopes[at]};
    };
    return {List<DualRow>(tokens.size(), row), shapes_[table].columns};
  }

  Tensor Rows(const Tensor& x, std::span<const int> indices) {
    return {List<DualRow>(indices.size(), [&](size_t r) { return x.rows[indices[r]]; }), x.columns};
  }
  std::span<Tensor> Split(const Tensor& x, std::span<const int> sizes) {
    return SplitRows(x, sizes, arena_);
  }
  Tensor Stack(std::span<const Tensor> blocks) { return StackRows(blocks, arena_); }
  Tensor Zeros(size_t rows, int columns) {
    return New(rows, columns, [](size_t) { return nullptr; });
  }

  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs) {
    Weights& weights = weights_[layer];
    const size_t count = inputs.begin()->rows.size();
    const Tensor out = New(count, shapes_[layer].rows, [&](size_t) { return weights.bias; });
    const FloatRows slopes = Fields(out, &DualRow::slopes);
    weights.out_slopes.insert(weights.out_slopes.end(), slopes.begin(), slopes.end());
    for (int half = 0; const Tensor& input : inputs) {
      const size_t first = static_cast<size_t>(half) * input.columns;
      const FloatRows values = Fields(input, &DualRow::values);
      AddProduct(values, weights.transposed.subspan(first, input.columns),
                 RoundUp(out.columns, kLanes), Fields(out, &DualRow::values));
      weights.inputs[half].insert(weights.inputs[half].end(), values.begin(), values.end());
      tape_.emplace_back([=, this] {
        AddProduct(slopes, RowsOf(layer, &Parameter::values, first), input.columns,
                   Fields(input, &DualRow::slopes));
      });
      ++half;
    }
    return out;
  }

  Tensor Linear(Layer layer, std::initializer_list<Tensor> inputs, const Tensor& plus) {
    const Tensor out = Linear(layer, inputs);
    for (size_t r = 0; r < out.rows.size(); ++r)
      AddRow(plus.rows[r].values, 1, out.columns, out.rows[r].values);
    tape_.emplace_back([=] {
      for (size_t r = 0; r < out.rows.size(); ++r)
        AddRow(out.rows[r].slopes, 1, out.columns, plus.rows[r].slopes);
    });
    return out;
  }

  Tensor Dense(Layer layer, std::initializer_list<Tensor> inputs) {
    const Tensor out = Linear(layer, inputs);
    TanhForward(out.rows, out.columns);
    tape_.emplace_back([=] { TanhBackward(out.rows, out.columns); });
    return out;
  }

  Tensor Dropout(const Tensor& x) {
    if (!random_) return x;
    const std::span mask = arena_.Allocate<float>(x.rows.size() * x.columns);
    const Tensor out = Zeros(x.rows.size(), x.columns);
    DrawMask(kNetworkDropout, (*random_)(), mask);
    MaskForward(x.rows, mask.data(), x.columns, out.rows);
    tape_.emplace_back([=] { MaskBackward(x.rows, mask.data(), x.columns, out.rows); });
    return out;
  }

  Tensor Gru(Layer layer, const Tensor& gates, const Tensor& state) {
    const size_t count = gates.rows.size();
    const Tensor old{state.rows.first(count), state.columns};
    const Tensor next = Zeros(count, state.columns);
    const GruRows rows{
        state.columns, gates.rows, Linear(layer, {old}).rows,
        old.rows,      next.rows,  arena_.Allocate<float>(count * gates.columns).data()};
    GruForward(rows);
    tape_.emplace_back([=] { GruBackward(rows); });
    return next;
  }

  Tensor LogSoftmax(const Tensor& x) { return Normalize(Widen(x, 0)); }

  Tensor Point(const Tensor& emissions, const Tensor& queries, const Tensor& keys,
               std::span<const Window> all) {
    const std::span windows = List<Window>(all.size(), [&](size_t r) { return all[r]; });
    const Tensor scores = Widen(emissions, 2 * (std::ranges::max(all, {}, &Window::last).last + 1));
    const FloatRows key_values = Fields(keys, &DualRow::values);
    for (size_t r = 0; const auto& [first, cursor, last] : windows) {
      Attend(queries.rows[r].values, key_values.subspan(first + cursor + 1, last - cursor),
             kKeySize, scores.rows[r].values + emissions.columns + 2 * (cursor + 1));
      ++r;
    }
    tape_.emplace_back([=] {
      for (size_t r = 0; r < windows.size(); ++r) {
        for (int move = 2 * (windows[r].cursor + 1); move < 2 * (windows[r].last + 1); ++move) {
          const float slope = scores.rows[r].slopes[emissions.columns + move];
          const DualRow& key = keys.rows[windows[r].first + move / 2];
          AddRow(key.values, slope, kKeySize, queries.rows[r].slopes + move % 2 * kKeySize);
          AddRow(queries.rows[r].values + move % 2 * kKeySize, slope, kKeySize, key.slopes);
        }
      }
    });
    return Normalize(scores);
  }

 private:
  // One linear layer's, for this batch.
  struct Weights {
    FloatRows transposed;
    const float* bias = nullptr;
    // Its gradient is one product over all its uses.
    std::array<std::vector<const float*>, 2> inputs;
    std::vector<const float*> out_slopes;
  };

  template <class Item>
  std::span<Item> List(size_t count, const auto& item_at) {
    const std::span items = arena_.Allocate<Item>(count);
    for (size_t i = 0; i < count; ++i) items[i] = item_at(i);
    return items;
  }

  std::span<float*> Fields(const Tensor& x, float* DualRow::* field) {
    return List<float*>(x.rows.size(), [&](size_t r) { return x.rows[r].*field; });
  }

  // Of a layer's weights, from this column on.
  std::span<float*> RowsOf(int layer, std::span<float> Parameter::* field, size_t column) {
    const std::span<float> all = parameters_[size_t{2} * layer].*field;
    return List<float*>(shapes_[layer].rows,
                        [&](size_t r) { return &all[r * shapes_[layer].columns + column]; });
  }

  // `start` gives each row's values, padded to whole vectors, or null for zeros.
  Tensor New(size_t count, int columns, const auto& start) {
    const size_t size = RoundUp(columns, kLanes);
    const std::span values = arena_.Allocate<float>(count * size),
                    slopes = arena_.Allocate<float>(count * size);
    std::ranges::fill(slopes, 0);
    const auto row = [&](size_t r) {
      const float* from = start(r);
      std::copy_n(from == nullptr ? slopes.data() : from, size, &values[r * size]);
      return DualRow{&values[r * size], &slopes[r * size]};
    };
    return {List<DualRow>(count, row), columns};
  }

  void Prepare(int layer) {
    Weights& weights = weights_[layer];
    const int rows = shapes_[layer].rows, columns = shapes_[layer].columns;
    const Tensor transposed = Zeros(columns + 1, rows);
    const float* values = parameters_[size_t{2} * layer].values.data();
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row)
        transposed.rows[column].values[row] = values[row * columns + column];
    }
    std::ranges::copy(parameters_[size_t{2} * layer + 1].values, transposed.rows[columns].values);
    weights.transposed = Fields(transposed, &DualRow::values);
    weights.bias = weights.transposed[columns];
    for (auto* list : {&weights.inputs[0], &weights.inputs[1], &weights.out_slopes}) list->clear();
  }

  void AddSlopes(int layer) {
    const Weights& weights = weights_[layer];
    const int halves = weights.inputs[1].empty() ? 1 : 2;
    const int width = shapes_[layer].columns / halves;
    for (int half = 0; half < halves; ++half) {
      AddTransposedProduct(weights.out_slopes, weights.inputs[half], width,
                           RowsOf(layer, &Parameter::slopes, static_cast<size_t>(half) * width));
    }
    const Tensor sum = Zeros(1, shapes_[layer].rows);
    for (const float* slopes : weights.out_slopes)
      AddRow(slopes, 1, RoundUp(sum.columns, kLanes), sum.rows[0].values);
    const std::span bias = parameters_[size_t{2} * layer + 1].slopes;
    std::transform(bias.begin(), bias.end(), sum.rows[0].values, bias.begin(), std::plus());
  }

  // The rows, followed by at least `more` impossible scores.
  Tensor Widen(const Tensor& x, int more) {
    const Tensor out = Zeros(x.rows.size(), RoundUp(x.columns + more, kLanes));
    for (size_t r = 0; r < x.rows.size(); ++r)
      std::fill(std::copy_n(x.rows[r].values, x.columns, out.rows[r].values),
                out.rows[r].values + out.columns, kImpossible);
    tape_.emplace_back([=] {
      for (size_t r = 0; r < x.rows.size(); ++r)
        AddRow(out.rows[r].slopes, 1, RoundUp(x.columns, kLanes), x.rows[r].slopes);
    });
    return out;
  }

  // The log-softmax, in place.
  Tensor Normalize(const Tensor& x) {
    LogSoftmaxInPlace(List<std::span<float>>(
        x.rows.size(), [&](size_t r) { return std::span(x.rows[r].values, x.columns); }));
    tape_.emplace_back([=] {
      // Less would only lead to subnormal numbers, which are slow.
      constexpr float kNegligible = -20;
      for (const auto& [values, slopes] : x.rows) {
        const float total = std::accumulate(slopes, slopes + x.columns, 0.0F);
        for (int i = 0; i < x.columns; ++i)
          slopes[i] -= values[i] > kNegligible ? total * std::exp(values[i]) : 0;
      }
    });
    return x;
  }

  std::array<LayerShape, kLayers> shapes_;
  std::span<const Parameter> parameters_;
  std::array<Weights, kLayers> weights_;
  std::optional<std::mt19937_64> random_;
  Arena arena_;
  std::vector<std::function<void()>> tape_;
};

// Sets the slopes, and returns the loss. Rows with -1 are left out.
double Surprise(DualRows predicted, std::span<const int> right, float weight) {
  double loss = 0;
  for (size_t r = 0; r < right.size(); ++r) {
    if (right[r] < 0) continue;
    loss -= weight * predicted[r].values[right[r]];
    predicted[r].slopes[right[r]] = -weight;
  }
  return loss;
}

}  // namespace

struct Backpropagation::State {
  Network<TapeOps> network;
};

Backpropagation::Backpropagation(const Architecture& architecture)
    : state_(std::make_unique<State>(Network(architecture, TapeOps(architecture)))) {}

Backpropagation::~Backpropagation() = default;

double Backpropagation::Run(std::span<const Parameter> parameters, const ScriptBatch& batch,
                            std::optional<std::uint64_t> seed) {
  TapeOps& ops = state_->network.ops();
  ops.Start(parameters, seed);
  const auto [actions, classes] = batch.Predict(state_->network);
  const float share = 1 / static_cast<float>(batch.queries.size());
  const double loss = Surprise(actions.rows, batch.actions, share) +
                      Surprise(classes.rows, batch.classes, kClassLossWeight * share);
  ops.Finish();
  return loss;
}

}  // namespace wordkin
