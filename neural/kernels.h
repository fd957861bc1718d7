// The vector loops of the network. Each is written once, on Highway, and runs on the best
// instruction set that the processor has. A row's result never depends on the other rows.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "hwy/aligned_allocator.h"
#include "neural/safetensors.h"

namespace wordkin {

// Rows of floats start on, and fill, whole vectors of this many lanes.
inline constexpr int kLanes = 16;

inline int RoundUp(int size, int unit) { return (size + unit - 1) / unit * unit; }

// A product reads a value in [-1, 1] as a byte from 1 to 127. With an eighth bit, AVX2 would take
// twice as long.
inline constexpr int kActivationZero = 64;
inline constexpr int kActivationSteps = 63;

// An activation is a row of floats followed by the same values as such bytes. This is its size, in
// floats.
inline int ActivationSize(int columns) { return RoundUp(columns + columns / 4, kLanes); }

// A linear layer laid out for the products below: in panels of three stripes of kLanes outputs,
// with four inputs side by side.
struct PackedLayer {
  static constexpr int kPanel = 3 * kLanes;

  // The number of inputs must be a multiple of kLanes. In a recurrent layer, a panel holds the
  // reset, keep and new gates of the same units.
  PackedLayer(const Matrix& weights, std::span<const float> bias, bool recurrent);

  // The products of inputs 0, 1, 4 and 5 of each eight must add up within 16 bits, and so must
  // those of the others. The few rows whose weights are too large for that are scaled down, on
  // every processor alike. Returns the factor.
  static float Shrink(std::span<const std::int8_t> row, std::vector<std::int8_t>& shrunk);

  int inputs;
  int units;
  int outputs;  // The units, rounded up to kPanel.
  hwy::AlignedVector<std::int8_t> values;
  hwy::AlignedVector<float> scales;
  hwy::AlignedVector<float> biases;
  hwy::AlignedVector<std::int32_t> offsets;  // Cancel kActivationZero.
};

using FloatRows = std::span<const float* const>;

// Activations side by side. The second ones are as wide as the first, or absent.
struct Inputs {
  FloatRows first;
  FloatRows second;
};

// Makes an activation of the floats at `row`.
void Quantize(float* row, int columns);

// `out` gets rows of layer.outputs floats, plus the rows of `plus` unless there are none.
void Multiply(const PackedLayer& layer, const Inputs& inputs, FloatRows plus, float* out);

// `out` gets activations.
void MultiplyTanh(const PackedLayer& layer, const Inputs& inputs, float* out);

// `gates` hold the input's share of the reset, keep and new gates. `states` are activations, and
// `out` gets the next ones.
void StepGru(const PackedLayer& layer, FloatRows gates, FloatRows states, float* out);

// out[2 k + q] is the dot product of key k with half q of `queries`.
void Attend(const float* queries, FloatRows keys, int size, float* out);

void LogSoftmaxInPlace(std::span<const std::span<float>> rows);

}  // namespace wordkin
