// The vector loops with which the network is trained on a processor, made like those of
// neural/kernels.h. All rows are a multiple of kLanes long.
#pragma once

#include <cstdint>
#include <span>

#include "neural/kernels.h"

namespace wordkin {

// A row of values, and the slope of the loss by each.
struct DualRow {
  float* values = nullptr;
  float* slopes = nullptr;
};

using DualRows = std::span<const DualRow>;
using OutRows = std::span<float* const>;

// out[i][j] += the sum over k of a[i][k] * b[k][j]. Rows of `out` may repeat.
void AddProduct(FloatRows a, FloatRows b, int columns, OutRows out);
// The same with a[k][i].
void AddTransposedProduct(FloatRows a, FloatRows b, int columns, OutRows out);
// to += factor * from
void AddRow(const float* from, float factor, int columns, float* to);

// In place. The second turns slopes by the results into slopes by the arguments.
void TanhForward(DualRows rows, int columns);
void TanhBackward(DualRows rows, int columns);

// Sets each value of `mask` to 0 with the probability `rate`, and otherwise to 1 / (1 - rate).
void DrawMask(float rate, std::uint64_t seed, std::span<float> mask);
// `mask` has the rows one after another.
void MaskForward(DualRows in, const float* mask, int columns, DualRows out);
void MaskBackward(DualRows in, const float* mask, int columns, DualRows out);

// One step for each row. The gates have three times the state's size.
struct GruRows {
  int size = 0;
  DualRows input;  // Its share of the gates.
  DualRows past;   // The old state's share.
  DualRows old;
  DualRows next;
  float* opened = nullptr;  // The gates, row after row, from the forward pass.
};
void GruForward(const GruRows& rows);
void GruBackward(const GruRows& rows);

}  // namespace wordkin
