#include "neural/kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/kernels.cc"
#include "hwy/foreach_target.h"  // Compiles this file once for each target.
//
#include "hwy/contrib/math/math-inl.h"
#include "neural/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {
namespace {

// As many as stay in registers.
constexpr int kTileRows = HWY_REGISTERS >= 32 ? 8 : 3;

// Calls step(0), step(1), ... with no loop. One value's way through the formulas below is a chain
// too long for the processor to overlap with the next one's, so each step is taken for several.
template <int kCount>
HWY_INLINE void ForEach(const auto& step) {
#pragma GCC unroll 8
  for (int i = 0; i < kCount; ++i) step(i);
}

// Lambert's continued fraction, cut after x^7: within 1e-4 of tanh, far below one int8 step.
template <int kCount>
HWY_INLINE void Tanh(Vector (&x)[kCount]) {
  Vector s[kCount], above[kCount], below[kCount];
  ForEach<kCount>([&](int i) HWY_ATTR { x[i] = hn::Max(x[i], All(-4.97F)); });
  ForEach<kCount>([&](int i) HWY_ATTR { x[i] = hn::Min(x[i], All(4.97F)); });
  ForEach<kCount>([&](int i) HWY_ATTR { s[i] = hn::Mul(x[i], x[i]); });
  ForEach<kCount>([&](int i) HWY_ATTR { above[i] = hn::Add(s[i], All(378)); });
#pragma GCC unroll 2
  for (const float term : {17325.0F, 135135.0F}) {
    ForEach<kCount>([&](int i) HWY_ATTR { above[i] = hn::MulAdd(above[i], s[i], All(term)); });
  }
  ForEach<kCount>([&](int i) HWY_ATTR {
    x[i] = hn::Mul(x[i], above[i]);
    below[i] = hn::MulAdd(s[i], All(28), All(3150));
  });
#pragma GCC unroll 2
  for (const float term : {62370.0F, 135135.0F}) {
    ForEach<kCount>([&](int i) HWY_ATTR { below[i] = hn::MulAdd(below[i], s[i], All(term)); });
  }
  ForEach<kCount>([&](int i) HWY_ATTR { x[i] = hn::Div(x[i], below[i]); });
}

HWY_INLINE void StoreActivation(Vector values, float* row, int columns, int at) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const auto scaled = hn::ConvertInRangeTo(kInts, hn::MulAdd(values, All(127), All(128.5F)));
  Store(values, row + at);
  hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<Floats>(), scaled)), bytes,
             reinterpret_cast<std::uint8_t*>(row + columns) + at);
}

using Sums = hn::Vec<Ints>;
using Weights = hn::Vec<hn::Repartition<std::int8_t, Ints>>;

// The sums of kRows rows, one vector from each stripe of a panel.
template <int kRows>
struct Tile {
  HWY_INLINE explicit Tile(const std::int32_t* offsets)
      : a(hn::Load(kInts, offsets)),
        b(hn::Load(kInts, offsets + kLanes)),
        c(hn::Load(kInts, offsets + 2 * kLanes)),
        below(offsets) {}

  // Multiplies the four bytes at `at` in each row by their weights.
  HWY_INLINE void Add(const float* const* rows, size_t at, Weights wa, Weights wb, Weights wc) {
    std::int32_t four = 0;
    std::memcpy(&four, *rows + at, sizeof(four));
    const auto x = hn::BitCast(hn::Repartition<std::uint8_t, Ints>(), hn::Set(kInts, four));
    a = hn::SumOfMulQuadAccumulate(kInts, x, wa, a);
    b = hn::SumOfMulQuadAccumulate(kInts, x, wb, b);
    c = hn::SumOfMulQuadAccumulate(kInts, x, wc, c);
    if constexpr (kRows > 1) below.Add(rows + 1, at, wa, wb, wc);
  }

  HWY_INLINE void Write(const float* scales, const float* biases, float* out, int stride) const {
    const auto write = [&](Sums sums, int at) HWY_ATTR {
      Store(hn::MulAdd(hn::ConvertTo(kFloats, sums), Load(scales + at), Load(biases + at)),
            out + at);
    };
    write(a, 0);
    write(b, kLanes);
    write(c, 2 * kLanes);
    if constexpr (kRows > 1) below.Write(scales, biases, out + stride, stride);
  }

  Sums a, b, c;
  std::conditional_t<(kRows > 1), Tile<kRows - 1>, const std::int32_t*> below;
};

// Where a tile lies among the rows and the packed outputs.
struct Place {
  int row = 0;
  int rows = 0;
  int panel = 0;  // Its first output.
  int lane = 0;
};

// Writes the tile's three vectors kLanes apart, and its rows `stride` apart.
template <int kRows>
HWY_NOINLINE void MultiplyTile(const PackedLayer& layer, const Inputs& inputs, const Place& place,
                               float* out, int stride) {
  if constexpr (kRows > 1) {
    if (place.rows < kRows) return MultiplyTile<kRows - 1>(layer, inputs, place, out, stride);
  }
  const hn::DFromV<Weights> bytes;
  const int column = place.panel + place.lane;
  const size_t width = inputs.second.empty() ? layer.inputs : layer.inputs / 2;
  const std::int8_t* weights = &layer.values[place.panel * layer.inputs + place.lane * 4];
  const std::int8_t* const end = weights + layer.inputs * PackedLayer::kPanel;
  Tile<kRows> tile(&layer.offsets[column]);
  for (const float* const* rows = inputs.first.data(); weights < end; rows = inputs.second.data()) {
    size_t at = width;
    do {
      tile.Add(rows + place.row, at, hn::Load(bytes, weights),
               hn::Load(bytes, weights + 4 * kLanes), hn::Load(bytes, weights + 8 * kLanes));
      weights += 4 * PackedLayer::kPanel;
    } while (++at < width + width / 4);
  }
  tile.Write(&layer.scales[column], &layer.biases[column], out, stride);
}

// A panel's weights stay in the cache for all rows. Tiles are of even height, since a low one
// keeps the processor waiting.
HWY_INLINE void ForEachTile(const PackedLayer& layer, size_t count, const auto& visit) {
  const int rows = static_cast<int>(count);
  const int tiles = std::max(1, (rows + kTileRows - 1) / kTileRows);
  const int height = (rows + tiles - 1) / tiles;
  for (int panel = 0; panel < layer.outputs; panel += PackedLayer::kPanel) {
    for (int lane = 0; lane < kLanes; lane += kStep) {
      for (int row = 0; row < rows; row += height) {
        visit(Place{row, std::min(height, rows - row), panel, lane});
      }
    }
  }
}

void Quantize(float* row, int columns) {
  for (int at = 0; at < columns; at += kStep) StoreActivation(Load(row + at), row, columns, at);
}

void Multiply(const PackedLayer& layer, const Inputs& inputs, FloatRows plus, float* out) {
  ForEachTile(layer, inputs.first.size(), [&](const Place& place) HWY_ATTR {
    const int column = place.panel + place.lane;
    float* first = out + static_cast<size_t>(place.row) * layer.outputs;
    MultiplyTile<kTileRows>(layer, inputs, place, first + column, layer.outputs);
    if (plus.empty()) return;
    const int end = std::min(place.panel + PackedLayer::kPanel, layer.units);
    for (int r = 0; r < place.rows; ++r, first += layer.outputs) {
      for (int at = column; at < end; at += kLanes) {
        Store(hn::Add(Load(first + at), Load(plus[place.row + r] + at)), first + at);
      }
    }
  });
}

using TileSums = float[kTileRows][PackedLayer::kPanel];

void MultiplyTanh(const PackedLayer& layer, const Inputs& inputs, float* out) {
  const int units = layer.units;
  const size_t stride = ActivationSize(units);
  ForEachTile(layer, inputs.first.size(), [&](const Place& place) HWY_ATTR {
    alignas(64) TileSums sums;
    MultiplyTile<kTileRows>(layer, inputs, place, sums[0], PackedLayer::kPanel);
    const int column = place.panel + place.lane;
    for (int r = 0; r < place.rows; ++r) {
      Vector values[] = {Load(sums[r]), Load(sums[r] + kLanes), Load(sums[r] + 2 * kLanes)};
      Tanh(values);
      ForEach<3>([&](int stripe) HWY_ATTR {
        const int at = column + stripe * kLanes;
        if (at < units) StoreActivation(values[stripe], out + (place.row + r) * stride, units, at);
      });
    }
  });
}

// Takes the first `rows` rows of each. `past` has the state's share of the gates for one vector of
// units.
template <int kRows>
void OpenGates(int rows, TileSums& past, const float* const* gates, const float* const* states,
               int size, int unit, float* out) {
  if constexpr (kRows > 1) {
    if (rows < kRows) return OpenGates<kRows - 1>(rows, past, gates, states, size, unit, out);
  }
  const Vector half = All(0.5F);
  Vector x[kRows];
#pragma GCC unroll 2
  for (int gate = 0; gate < 2; ++gate) {
    ForEach<kRows>([&](int r) HWY_ATTR {
      x[r] = hn::Add(Load(gates[r] + gate * size + unit), Load(past[r] + gate * kLanes));
    });
    ForEach<kRows>([&](int r) HWY_ATTR { x[r] = hn::Mul(x[r], half); });
    Tanh(x);
    ForEach<kRows>([&](int r)
                       HWY_ATTR { Store(hn::MulAdd(x[r], half, half), past[r] + gate * kLanes); });
  }
  ForEach<kRows>([&](int r) HWY_ATTR {
    x[r] = hn::MulAdd(Load(past[r]), Load(past[r] + 2 * kLanes), Load(gates[r] + 2 * size + unit));
  });
  Tanh(x);
  ForEach<kRows>([&](int r) HWY_ATTR {
    x[r] = hn::MulAdd(Load(past[r] + kLanes), hn::Sub(Load(states[r] + unit), x[r]), x[r]);
  });
  const size_t stride = ActivationSize(size);
  ForEach<kRows>([&](int r) HWY_ATTR { StoreActivation(x[r], out + r * stride, size, unit); });
}

void StepGru(const PackedLayer& layer, FloatRows gates, FloatRows states, float* out) {
  const int size = layer.inputs;
  const size_t stride = ActivationSize(size);
  const Inputs inputs{states};
  ForEachTile(layer, states.size(), [&](const Place& place) HWY_ATTR {
    const int unit = place.panel / 3 + place.lane;
    // These arrive while the product is computed.
    for (int r = place.row; r < place.row + place.rows; ++r) {
      for (int gate = 0; gate < 3; ++gate) __builtin_prefetch(gates[r] + gate * size + unit);
      __builtin_prefetch(out + r * stride + unit, /*rw=*/1);
    }
    alignas(64) TileSums past;
    MultiplyTile<kTileRows>(layer, inputs, place, past[0], PackedLayer::kPanel);
    OpenGates<kTileRows>(place.rows, past, &gates[place.row], &states[place.row], size, unit,
                         out + place.row * stride);
  });
}

void Attend(const float* queries, FloatRows keys, int size, float* out) {
  for (const float* key : keys) {
    Vector first = hn::Zero(kFloats);
    Vector second = first;
    for (int i = 0; i < size; i += kStep) {
      first = hn::MulAdd(Load(queries + i), Load(key + i), first);
      second = hn::MulAdd(Load(queries + size + i), Load(key + i), second);
    }
    *out++ = hn::ReduceSum(kFloats, first);
    *out++ = hn::ReduceSum(kFloats, second);
  }
}

// Each stage is one long chain for a row, so it takes several rows before the next stage starts.
void LogSoftmaxInPlace(std::span<const std::span<float>> rows) {
  constexpr size_t kGroup = 16;
  for (; !rows.empty(); rows = rows.subspan(std::min(kGroup, rows.size()))) {
    const size_t count = std::min(kGroup, rows.size());
    float shifts[kGroup];
    float sums[kGroup];
    for (size_t r = 0; r < count; ++r) {
      Vector largest = Load(rows[r].data());
      for (size_t i = kStep; i < rows[r].size(); i += kStep) {
        largest = hn::Max(largest, Load(&rows[r][i]));
      }
      shifts[r] = hn::ReduceMax(kFloats, largest);
    }
    for (size_t r = 0; r < count; ++r) {
      Vector sum = hn::Zero(kFloats);
      for (size_t i = 0; i < rows[r].size(); i += kStep) {
        // The floor keeps subnormal numbers, which are slow, out of the sum.
        const Vector below = hn::Max(hn::Sub(Load(&rows[r][i]), All(shifts[r])), All(-60));
        sum = hn::Add(sum, hn::Exp(kFloats, below));
      }
      sums[r] = hn::ReduceSum(kFloats, sum);
    }
    for (size_t r = 0; r < count; ++r) shifts[r] += std::log(sums[r]);
    for (size_t r = 0; r < count; ++r) {
      for (size_t i = 0; i < rows[r].size(); i += kStep) {
        Store(hn::Sub(Load(&rows[r][i]), All(shifts[r])), &rows[r][i]);
      }
    }
  }
}

}  // namespace
}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordkin {

PackedLayer::PackedLayer(const Matrix& weights, std::span<const float> bias, bool recurrent)
    : inputs(weights.columns),
      units(weights.rows),
      outputs(RoundUp(units, kPanel)),
      values(static_cast<size_t>(inputs) * outputs),
      scales(outputs),
      biases(outputs),
      offsets(outputs) {
  for (int row = 0; row < units; ++row) {
    const auto [gate, unit] = std::div(row, inputs);
    const int at = recurrent ? unit / kLanes * kPanel + gate * kLanes + unit % kLanes : row;
    const std::int8_t* from = &weights.values[row * inputs];
    std::int8_t* to = &values[(at - at % kPanel) * inputs + at % kPanel * 4];
    for (int k = 0; k < inputs; k += 4) std::memcpy(&to[k * kPanel], &from[k], 4);
    offsets[at] = -128 * std::accumulate(from, from + inputs, 0);
    scales[at] = weights.scales[row] / 127;
    biases[at] = bias[row];
  }
}

HWY_EXPORT(Quantize);
void Quantize(float* row, int columns) { HWY_DYNAMIC_DISPATCH(Quantize)(row, columns); }

HWY_EXPORT(Multiply);
void Multiply(const PackedLayer& layer, const Inputs& inputs, FloatRows plus, float* out) {
  HWY_DYNAMIC_DISPATCH(Multiply)(layer, inputs, plus, out);
}

HWY_EXPORT(MultiplyTanh);
void MultiplyTanh(const PackedLayer& layer, const Inputs& inputs, float* out) {
  HWY_DYNAMIC_DISPATCH(MultiplyTanh)(layer, inputs, out);
}

HWY_EXPORT(StepGru);
void StepGru(const PackedLayer& layer, FloatRows gates, FloatRows states, float* out) {
  HWY_DYNAMIC_DISPATCH(StepGru)(layer, gates, states, out);
}

HWY_EXPORT(Attend);
void Attend(const float* queries, FloatRows keys, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(Attend)(queries, keys, size, out);
}

HWY_EXPORT(LogSoftmaxInPlace);
void LogSoftmaxInPlace(std::span<const std::span<float>> rows) {
  HWY_DYNAMIC_DISPATCH(LogSoftmaxInPlace)(rows);
}

}  // namespace wordkin
#endif
