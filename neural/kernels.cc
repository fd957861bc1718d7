#include "neural/kernels.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <functional>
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
constexpr int kTileRows = HWY_REGISTERS >= 32 ? 8 : 2;
// As many rows as keep the processor busy in the formulas below.
constexpr int kGateRows = 8;

HWY_INLINE void StoreActivation(Vector values, float* row, int columns, int at) {
  const hn::Rebind<std::uint8_t, Floats> bytes;
  const auto scaled = hn::ConvertInRangeTo(
      kInts, hn::MulAdd(values, All(kActivationSteps), All(kActivationZero + 0.5F)));
  Store(values, row + at);
  hn::StoreU(hn::TruncateTo(bytes, hn::BitCast(hn::RebindToUnsigned<Floats>(), scaled)), bytes,
             reinterpret_cast<std::uint8_t*>(row + columns) + at);
}

using Sums = hn::Vec<Ints>;
using Weights = hn::Vec<hn::Repartition<std::int8_t, Ints>>;

using Bytes = hn::Repartition<std::uint8_t, Ints>;

// Adds the products of eight inputs and their weights: the four bytes in each lane of `x`, and
// those of `y`. Without an instruction for that, x86 adds them up in 16 bits, for which PackedLayer
// leaves room.
HWY_INLINE Sums AddProducts(hn::Vec<Bytes> x, Weights for_x, hn::Vec<Bytes> y, Weights for_y,
                            Sums sums) {
#if HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3_DL && HWY_TARGET <= HWY_SSSE3
  const hn::Repartition<std::int16_t, Ints> shorts;
  const auto pairs = hn::Add(hn::SatWidenMulPairwiseAdd(shorts, x, for_x),
                             hn::SatWidenMulPairwiseAdd(shorts, y, for_y));
  return hn::Add(sums, hn::WidenMulPairwiseAdd(kInts, pairs, hn::Set(shorts, 1)));
#else
  // Arm multiplies bytes of one sign, and an activation fits either.
  const std::conditional_t<HWY_ARCH_X86 != 0, Bytes, hn::DFromV<Weights>> native;
  sums = hn::SumOfMulQuadAccumulate(kInts, hn::BitCast(native, x), for_x, sums);
  return hn::SumOfMulQuadAccumulate(kInts, hn::BitCast(native, y), for_y, sums);
#endif
}

// The sums of kRows rows, one vector from each stripe of a panel.
template <int kRows>
struct Tile {
  HWY_INLINE explicit Tile(const std::int32_t* offsets)
      : a(hn::Load(kInts, offsets)),
        b(hn::Load(kInts, offsets + kLanes)),
        c(hn::Load(kInts, offsets + 2 * kLanes)),
        below(offsets) {}

  // Multiplies the eight bytes from `at` in each row by their weights.
  HWY_INLINE void Add(const float* const* rows, size_t at, const Weights (&weights)[6]) {
    const auto four = [&](size_t word) HWY_ATTR {
      std::int32_t bytes = 0;
      std::memcpy(&bytes, *rows + word, sizeof(bytes));
      return hn::BitCast(Bytes(), hn::Set(kInts, bytes));
    };
    const auto x = four(at), y = four(at + 1);
    a = AddProducts(x, weights[0], y, weights[3], a);
    b = AddProducts(x, weights[1], y, weights[4], b);
    c = AddProducts(x, weights[2], y, weights[5], c);
    if constexpr (kRows > 1) below.Add(rows + 1, at, weights);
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
HWY_INLINE void MultiplyTile(const PackedLayer& layer, const Inputs& inputs, const Place& place,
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
      Weights six[6];
      ForEach<6>([&](int i) HWY_ATTR { six[i] = hn::Load(bytes, weights + 4 * kLanes * i); });
      tile.Add(rows + place.row, at, six);
      weights += 8 * PackedLayer::kPanel;
    } while ((at += 2) < width + width / 4);
  }
  tile.Write(&layer.scales[column], &layer.biases[column], out, stride);
}

HWY_INLINE void MultiplyRows(const PackedLayer& layer, const Inputs& inputs, Place place,
                             float* out, int stride) {
  for (; place.rows > 0;
       place.row += kTileRows, place.rows -= kTileRows, out += kTileRows * stride) {
    MultiplyTile<kTileRows>(layer, inputs, place, out, stride);
  }
}

// A panel's weights stay in the cache for all rows. Tiles are of even height, since a low one
// keeps the processor waiting.
HWY_INLINE void ForEachTile(const PackedLayer& layer, size_t count, const auto& visit) {
  const int rows = static_cast<int>(count);
  const int tiles = std::max(1, (rows + kGateRows - 1) / kGateRows);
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
    MultiplyRows(layer, inputs, place, first + column, layer.outputs);
    if (plus.empty()) return;
    const int end = std::min(place.panel + PackedLayer::kPanel, layer.units);
    for (int r = 0; r < place.rows; ++r, first += layer.outputs) {
      for (int at = column; at < end; at += kLanes) {
        Store(hn::Add(Load(first + at), Load(plus[place.row + r] + at)), first + at);
      }
    }
  });
}

using TileSums = float[kGateRows][PackedLayer::kPanel];

void MultiplyTanh(const PackedLayer& layer, const Inputs& inputs, float* out) {
  const int units = layer.units;
  const size_t stride = ActivationSize(units);
  ForEachTile(layer, inputs.first.size(), [&](const Place& place) HWY_ATTR {
    alignas(64) TileSums sums;
    MultiplyRows(layer, inputs, place, sums[0], PackedLayer::kPanel);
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
  // Before a word's first letter, all rows have one state.
  const bool alike = std::ranges::adjacent_find(states, std::not_equal_to()) == states.end();
  ForEachTile(layer, states.size(), [&](const Place& place) HWY_ATTR {
    const int unit = place.panel / 3 + place.lane;
    // These arrive while the product is computed.
    for (int r = place.row; r < place.row + place.rows; ++r) {
      for (int gate = 0; gate < 3; ++gate) __builtin_prefetch(gates[r] + gate * size + unit);
      __builtin_prefetch(out + r * stride + unit, /*rw=*/1);
    }
    alignas(64) TileSums past;
    MultiplyRows(layer, inputs, {place.row, alike ? 1 : place.rows, place.panel, place.lane},
                 past[0], PackedLayer::kPanel);
    for (int r = 1; alike && r < place.rows; ++r) {
      ForEach<3>([&](int gate)
                     HWY_ATTR { Store(Load(past[0] + gate * kLanes), past[r] + gate * kLanes); });
    }
    OpenGates<kGateRows>(place.rows, past, &gates[place.row], &states[place.row], size, unit,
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

float PackedLayer::Shrink(std::span<const std::int8_t> row, std::vector<std::int8_t>& shrunk) {
  constexpr int kRoom = INT16_MAX / (kActivationZero + kActivationSteps);
  int heaviest = 0;
  for (size_t k = 0; k < row.size(); k += k % 4 == 0 ? 2 : 6) {
    const int four[] = {row[k], row[k + 1], row[k + 4], row[k + 5]};
    int sum = 0, sizes = 0;
    for (const int weight : four) {
      sum += weight;
      sizes += std::abs(weight);
    }
    heaviest = std::max(heaviest, (sizes + std::abs(sum)) / 2);
  }
  shrunk.assign(row.begin(), row.end());
  if (heaviest <= kRoom) return 1;
  // Rounding may add a half to each of the four.
  const float factor = (kRoom - 2.0F) / static_cast<float>(heaviest);
  for (std::int8_t& weight : shrunk)
    weight = static_cast<std::int8_t>(std::lround(factor * weight));
  return factor;
}

PackedLayer::PackedLayer(const Matrix& weights, std::span<const float> bias, bool recurrent)
    : inputs(weights.columns),
      units(weights.rows),
      outputs(RoundUp(units, kPanel)),
      values(static_cast<size_t>(inputs) * outputs),
      scales(outputs),
      biases(outputs),
      offsets(outputs) {
  std::vector<std::int8_t> from;
  for (int row = 0; row < units; ++row) {
    const auto [gate, unit] = std::div(row, inputs);
    const int at = recurrent ? unit / kLanes * kPanel + gate * kLanes + unit % kLanes : row;
    const float shrinking = Shrink(weights.values.subspan(row * inputs, inputs), from);
    std::int8_t* to = &values[(at - at % kPanel) * inputs + at % kPanel * 4];
    for (int k = 0; k < inputs; k += 4) std::memcpy(&to[k * kPanel], &from[k], 4);
    offsets[at] = -kActivationZero * std::accumulate(from.begin(), from.end(), 0);
    scales[at] = weights.scales[row] / shrinking / kActivationSteps;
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
