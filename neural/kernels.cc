#include "neural/kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "neural/ranker.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/kernels.cc"
#include "hwy/foreach_target.h"  // Compiles this file once for each target.
//
#include "hwy/contrib/math/math-inl.h"
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
constexpr Floats kFloats;
constexpr Ints kInts;
constexpr int kStep = static_cast<int>(hn::MaxLanes(kFloats));

// As many as stay in registers.
constexpr int kTileRows = HWY_REGISTERS >= 32 ? 8 : 3;

// Lambert's continued fraction, cut after x^7: within 1e-4 of tanh, far below one int8 step.
HWY_INLINE Vector Tanh(Vector x) {
  const auto c = [](float value) HWY_ATTR { return hn::Set(kFloats, value); };
  x = hn::Clamp(x, c(-4.97F), c(4.97F));
  const Vector s = hn::Mul(x, x);
  const Vector above = hn::MulAdd(hn::MulAdd(hn::Add(s, c(378)), s, c(17325)), s, c(135135));
  const Vector below =
      hn::MulAdd(hn::MulAdd(hn::MulAdd(s, c(28), c(3150)), s, c(62370)), s, c(135135));
  return hn::Div(hn::Mul(x, above), below);
}

HWY_INLINE Vector Sigmoid(Vector x) {
  const Vector half = hn::Set(kFloats, 0.5F);
  return hn::MulAdd(Tanh(hn::Mul(x, half)), half, half);
}

HWY_INLINE Vector Load(const float* from) { return hn::LoadU(kFloats, from); }

using Sums = hn::Vec<Ints>;
using Weights = hn::Vec<hn::Repartition<std::int8_t, Ints>>;

// The sums of kRows rows, three vectors wide.
template <int kRows>
struct Tile {
  HWY_INLINE explicit Tile(const std::int32_t* offsets)
      : a(hn::Load(kInts, offsets)),
        b(hn::Load(kInts, offsets + kStep)),
        c(hn::Load(kInts, offsets + 2 * kStep)),
        below(offsets) {}

  // Multiplies four inputs of each row by their weights.
  HWY_INLINE void Add(const std::uint8_t* input, int stride, Weights wa, Weights wb, Weights wc) {
    std::int32_t four = 0;
    std::memcpy(&four, input, sizeof(four));
    const auto x = hn::BitCast(hn::Repartition<std::uint8_t, Ints>(), hn::Set(kInts, four));
    a = hn::SumOfMulQuadAccumulate(kInts, x, wa, a);
    b = hn::SumOfMulQuadAccumulate(kInts, x, wb, b);
    c = hn::SumOfMulQuadAccumulate(kInts, x, wc, c);
    if constexpr (kRows > 1) below.Add(input + stride, stride, wa, wb, wc);
  }

  HWY_INLINE void Store(const float* scales, const float* biases, float* out, int stride) const {
    const auto store = [&](Sums sums, int at) HWY_ATTR {
      hn::StoreU(hn::MulAdd(hn::ConvertTo(kFloats, sums), Load(scales + at), Load(biases + at)),
                 kFloats, out + at);
    };
    store(a, 0);
    store(b, kStep);
    store(c, 2 * kStep);
    if constexpr (kRows > 1) below.Store(scales, biases, out + stride, stride);
  }

  Sums a, b, c;
  std::conditional_t<(kRows > 1), Tile<kRows - 1>, const std::int32_t*> below;
};

template <int kRows>
HWY_INLINE void MultiplyTile(const PackedLayer& layer, const std::uint8_t* input, int column,
                             float* out) {
  const hn::DFromV<Weights> bytes;
  const int inputs = layer.inputs;
  const int in_panel = column % PackedLayer::kPanel;
  const std::int8_t* weights = &layer.values[(column - in_panel) * inputs + in_panel * 4];
  Tile<kRows> tile(&layer.offsets[column]);
  for (const std::uint8_t* end = input + inputs; input < end; input += 4) {
    tile.Add(input, inputs, hn::Load(bytes, weights), hn::Load(bytes, weights + 4 * kStep),
             hn::Load(bytes, weights + 8 * kStep));
    weights += 4 * PackedLayer::kPanel;
  }
  tile.Store(&layer.scales[column], &layer.biases[column], out + column, layer.outputs);
}

// Whole tiles of kRows rows, then one smaller tile.
template <int kRows>
void MultiplyRows(const PackedLayer& layer, const std::uint8_t* input, int rows, int column,
                  float* out) {
  for (; rows >= kRows; rows -= kRows) {
    MultiplyTile<kRows>(layer, input, column, out);
    input += kRows * layer.inputs;
    out += kRows * layer.outputs;
  }
  if constexpr (kRows > 1) {
    if (rows > 0) MultiplyRows<kRows - 1>(layer, input, rows, column, out);
  }
}

void Multiply(const PackedLayer& layer, const std::uint8_t* input, int rows, float* out) {
  for (int column = 0; column < layer.outputs; column += 3 * kStep) {
    MultiplyRows<kTileRows>(layer, input, rows, column, out);
  }
}

void Quantize(FloatRows rows, int size, std::uint8_t* out, int stride) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  for (const float* row : rows) {
    for (int i = 0; i < size; i += kStep) {
      const Vector scaled =
          hn::MulAdd(Load(row + i), hn::Set(kFloats, 127), hn::Set(kFloats, 128.5F));
      hn::StoreU(hn::DemoteTo(bytes, hn::ConvertInRangeTo(kInts, scaled)), bytes, out + i);
    }
    out += stride;
  }
}

void AddRows(FloatRows x, FloatRows y, int size, float* out) {
  for (size_t r = 0; r < x.size(); ++r, out += size) {
    for (int i = 0; i < size; i += kStep) {
      hn::StoreU(hn::Add(Load(x[r] + i), Load(y[r] + i)), kFloats, out + i);
    }
  }
}

void TanhRows(FloatRows x, int size, float* out) {
  for (size_t r = 0; r < x.size(); ++r, out += size) {
    for (int i = 0; i < size; i += kStep) hn::StoreU(Tanh(Load(x[r] + i)), kFloats, out + i);
  }
}

void GruRows(FloatRows gates, FloatRows past, FloatRows states, int size, float* out) {
  for (size_t r = 0; r < gates.size(); ++r, out += size) {
    const float* gate = gates[r];
    const float* before = past[r];
    const float* state = states[r];
    // Two passes: one chain through all three gates is too long for the processor to overlap.
    for (int i = 0; i < size; i += kStep) {
      const Vector reset = Sigmoid(hn::Add(Load(gate + i), Load(before + i)));
      hn::StoreU(hn::MulAdd(reset, Load(&before[2 * size + i]), Load(&gate[2 * size + i])), kFloats,
                 out + i);
    }
    for (int i = 0; i < size; i += kStep) {
      const Vector keep = Sigmoid(hn::Add(Load(&gate[size + i]), Load(&before[size + i])));
      const Vector fresh = Tanh(Load(out + i));
      hn::StoreU(hn::MulAdd(keep, hn::Sub(Load(state + i), fresh), fresh), kFloats, out + i);
    }
  }
}

void Attend(const float* queries, FloatRows keys, int size, float* out) {
  for (const float* key : keys) {
    for (const float* query : {queries, queries + size}) {
      Vector sum = hn::Zero(kFloats);
      for (int i = 0; i < size; i += kStep) sum = hn::MulAdd(Load(query + i), Load(key + i), sum);
      *out++ = hn::ReduceSum(kFloats, sum);
    }
  }
}

void LogSoftmaxInPlace(float* x, int size) {
  Vector largest = Load(x);
  for (int i = kStep; i < size; i += kStep) largest = hn::Max(largest, Load(x + i));
  largest = hn::MaxOfLanes(kFloats, largest);
  // The floor keeps subnormal numbers, which are slow, out of the sum.
  const Vector floor = hn::Set(kFloats, -60);
  Vector sum = hn::Zero(kFloats);
  for (int i = 0; i < size; i += kStep) {
    sum = hn::Add(sum, hn::Exp(kFloats, hn::Max(hn::Sub(Load(x + i), largest), floor)));
  }
  const Vector shift = hn::Add(largest, hn::Set(kFloats, std::log(hn::ReduceSum(kFloats, sum))));
  for (int i = 0; i < size; i += kStep) hn::StoreU(hn::Sub(Load(x + i), shift), kFloats, x + i);
}

void AddEmbeddings(const Matrix& matrix, std::span<const int> rows, const float* factors,
                   float* sum) {
  const hn::Rebind<std::int8_t, Floats> bytes;
  constexpr int kVectors = kRankerWidth / kStep;
  Vector sums[kVectors];
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) sums[v] = Load(&sum[v * kStep]);
  for (const int row : rows) {
    const Vector factor = hn::Set(kFloats, *factors++ * matrix.scales[row]);
    const std::int8_t* values = &matrix.values[row * kRankerWidth];
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) {
      const auto wide = hn::PromoteTo(kInts, hn::LoadU(bytes, &values[v * kStep]));
      sums[v] = hn::MulAdd(hn::ConvertTo(kFloats, wide), factor, sums[v]);
    }
  }
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) hn::StoreU(sums[v], kFloats, &sum[v * kStep]);
}

float RankerHead(const float* sum, const float* hidden, const float* output) {
  const Vector zero = hn::Zero(kFloats);
  float inputs[kRankerWidth];
  for (int i = 0; i < kRankerWidth; i += kStep) {
    hn::StoreU(hn::Max(Load(sum + i), zero), kFloats, inputs + i);
  }
  Vector total = zero;
  for (int unit = 0; unit < kTowerHidden; unit += kStep) {
    const auto row = [&](int tower, int i) HWY_ATTR {
      return Load(&hidden[(tower * (kTowerWidth + 1) + i) * kTowerHidden + unit]);
    };
    Vector values[kTowers];
#pragma GCC unroll 8
    for (int tower = 0; tower < kTowers; ++tower) values[tower] = row(tower, kTowerWidth);
    for (int i = 0; i < kTowerWidth; ++i) {
#pragma GCC unroll 8
      for (int tower = 0; tower < kTowers; ++tower) {
        values[tower] = hn::MulAdd(hn::Set(kFloats, inputs[tower * kTowerWidth + i]), row(tower, i),
                                   values[tower]);
      }
    }
#pragma GCC unroll 8
    for (int tower = 0; tower < kTowers; ++tower) {
      total = hn::MulAdd(hn::Max(values[tower], zero), Load(&output[tower * kTowerHidden + unit]),
                         total);
    }
  }
  return hn::ReduceSum(kFloats, total) / kTowers;
}

}  // namespace
}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordkin {

PackedLayer::PackedLayer(const Matrix& weights, std::span<const float> bias)
    : inputs(weights.columns),
      outputs(RoundUp(weights.rows, kPanel)),
      values(static_cast<size_t>(inputs) * outputs),
      scales(outputs),
      biases(outputs),
      offsets(outputs) {
  for (int row = 0; row < weights.rows; ++row) {
    const std::int8_t* from = &weights.values[row * inputs];
    std::int8_t* to = &values[(row - row % kPanel) * inputs + row % kPanel * 4];
    for (int k = 0; k < inputs; k += 4) std::memcpy(&to[k * kPanel], &from[k], 4);
    for (int k = 0; k < inputs; ++k) offsets[row] -= 128 * from[k];
    scales[row] = weights.scales[row] / 127;
    biases[row] = bias[row];
  }
}

HWY_EXPORT(Quantize);
void Quantize(FloatRows rows, int size, std::uint8_t* out, int stride) {
  HWY_DYNAMIC_DISPATCH(Quantize)(rows, size, out, stride);
}

HWY_EXPORT(Multiply);
void Multiply(const PackedLayer& layer, const std::uint8_t* input, int rows, float* out) {
  HWY_DYNAMIC_DISPATCH(Multiply)(layer, input, rows, out);
}

HWY_EXPORT(AddRows);
void AddRows(FloatRows x, FloatRows y, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(AddRows)(x, y, size, out);
}

HWY_EXPORT(TanhRows);
void TanhRows(FloatRows x, int size, float* out) { HWY_DYNAMIC_DISPATCH(TanhRows)(x, size, out); }

HWY_EXPORT(GruRows);
void GruRows(FloatRows gates, FloatRows past, FloatRows states, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(GruRows)(gates, past, states, size, out);
}

HWY_EXPORT(Attend);
void Attend(const float* queries, FloatRows keys, int size, float* out) {
  HWY_DYNAMIC_DISPATCH(Attend)(queries, keys, size, out);
}

HWY_EXPORT(LogSoftmaxInPlace);
void LogSoftmaxInPlace(float* x, int size) { HWY_DYNAMIC_DISPATCH(LogSoftmaxInPlace)(x, size); }

HWY_EXPORT(AddEmbeddings);
void AddEmbeddings(const Matrix& matrix, std::span<const int> rows, const float* factors,
                   float* sum) {
  HWY_DYNAMIC_DISPATCH(AddEmbeddings)(matrix, rows, factors, sum);
}

HWY_EXPORT(RankerHead);
float RankerHead(const float* sum, const float* hidden, const float* output) {
  return HWY_DYNAMIC_DISPATCH(RankerHead)(sum, hidden, output);
}

}  // namespace wordkin
#endif
