// The vector loops of inference. Each is written once, on Highway, and runs on the best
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

// A linear layer laid out for Multiply: in panels of outputs, with four inputs side by side.
struct PackedLayer {
  static constexpr int kPanel = 48;

  // The number of inputs must be a multiple of kLanes.
  PackedLayer(const Matrix& weights, std::span<const float> bias);

  int inputs;
  int outputs;  // Rounded up to kPanel.
  hwy::AlignedVector<std::int8_t> values;
  hwy::AlignedVector<float> scales;
  hwy::AlignedVector<float> biases;
  hwy::AlignedVector<std::int32_t> offsets;  // Cancel the 128 that Quantize adds.
};

using FloatRows = std::span<const float* const>;

// Maps [-1, 1] to [1, 255]. Row r goes to out + r * stride.
void Quantize(FloatRows rows, int size, std::uint8_t* out, int stride);

// `out` gets `rows` rows of layer.outputs floats.
void Multiply(const PackedLayer& layer, const std::uint8_t* input, int rows, float* out);

void AddRows(FloatRows x, FloatRows y, int size, float* out);
void TanhRows(FloatRows x, int size, float* out);

// `gates` and `past` hold the input's and the state's share of the reset, keep and new gates.
void GruRows(FloatRows gates, FloatRows past, FloatRows states, int size, float* out);

// out[2 k + q] is the dot product of key k with half q of `queries`.
void Attend(const float* queries, FloatRows keys, int size, float* out);

void LogSoftmaxInPlace(float* x, int size);

// sum += the rows of `matrix`, each times its factor. The matrix has kRankerWidth columns.
void AddEmbeddings(const Matrix& matrix, std::span<const int> rows, const float* factors,
                   float* sum);

// The mean over the ranker's towers of output . relu(hidden . [relu(sum), 1]).
float RankerHead(const float* sum, const float* hidden, const float* output);

}  // namespace wordkin
