#include "neural/float_kernels.h"

#include <algorithm>

#include "text/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/float_kernels.cc"
#include "hwy/foreach_target.h"  // Compiles this file once for each target.
//
#include "neural/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {
namespace {

// A tile of sums fills most registers.
constexpr int kTileRows = 6;
constexpr int kTileVectors = HWY_REGISTERS >= 32 ? 3 : 2;
// So many rows of the right-hand matrix stay in the cache.
constexpr size_t kDepth = 144;

struct Block {
  FloatRows a;
  FloatRows b;
  OutRows out;
  size_t k_begin = 0;
  size_t k_end = 0;
};

template <bool kTransposed, int kRows, int kVectors>
void MultiplyTiles(const Block& block, size_t row, int column) {
  for (; row + kRows <= block.out.size(); row += kRows) {
    Vector sums[kRows][kVectors];
    const float* a[kRows];
    ForEach<kRows>([&](int r) HWY_ATTR {
      a[r] = kTransposed ? nullptr : block.a[row + r];
      ForEach<kVectors>([&](int v) HWY_ATTR { sums[r][v] = hn::Zero(kFloats); });
    });
    for (size_t k = block.k_begin; k < block.k_end; ++k) {
      Vector b[kVectors];
      ForEach<kVectors>([&](int v) HWY_ATTR { b[v] = Load(block.b[k] + column + v * kStep); });
      ForEach<kRows>([&](int r) HWY_ATTR {
        const Vector factor = All(kTransposed ? block.a[k][row + r] : a[r][k]);
        ForEach<kVectors>([&](int v)
                              HWY_ATTR { sums[r][v] = hn::MulAdd(factor, b[v], sums[r][v]); });
      });
    }
    ForEach<kRows>([&](int r) HWY_ATTR {
      float* out = block.out[row + r] + column;
      ForEach<kVectors>([&](int v) HWY_ATTR {
        Store(hn::Add(Load(out + v * kStep), sums[r][v]), out + v * kStep);
      });
    });
  }
  if constexpr (kRows > 1)
    MultiplyTiles<kTransposed, kRows - (kRows > 2 ? 2 : 1), kVectors>(block, row, column);
}

template <bool kTransposed>
void Multiply(FloatRows a, FloatRows b, int columns, OutRows out) {
  for (size_t k = 0; k < b.size(); k += kDepth) {
    const Block block{a, b, out, k, std::min(b.size(), k + kDepth)};
    int column = 0;
    for (; column + kTileVectors * kStep <= columns; column += kTileVectors * kStep)
      MultiplyTiles<kTransposed, kTileRows, kTileVectors>(block, 0, column);
    for (; column < columns; column += kStep)
      MultiplyTiles<kTransposed, kTileRows, 1>(block, 0, column);
  }
}

void AddProduct(FloatRows a, FloatRows b, int columns, OutRows out) {
  Multiply<false>(a, b, columns, out);
}
void AddTransposedProduct(FloatRows a, FloatRows b, int columns, OutRows out) {
  Multiply<true>(a, b, columns, out);
}
void AddRow(const float* from, float factor, int columns, float* to) {
  AddScaled(from, factor, columns, to);
}

HWY_INLINE void Accumulate(Vector values, float* to) { Store(hn::Add(Load(to), values), to); }

HWY_INLINE Vector TanhOf(Vector x) {
  Vector one[] = {x};
  Tanh(one);
  return one[0];
}

void TanhForward(DualRows rows, int columns) {
  for (const DualRow& row : rows) {
    for (int i = 0; i < columns; i += kStep) Store(TanhOf(Load(row.values + i)), row.values + i);
  }
}

void TanhBackward(DualRows rows, int columns) {
  for (const auto& [values, slopes] : rows) {
    for (int i = 0; i < columns; i += kStep)
      Store(hn::Mul(Load(slopes + i), hn::NegMulAdd(Load(values + i), Load(values + i), All(1))),
            slopes + i);
  }
}

// Each value hashes its own index, so that every instruction set draws the same.
void DrawMask(float rate, std::uint64_t seed, std::span<float> mask) {
  const hn::RebindToUnsigned<Floats> words;
  const auto least = hn::Set(words, static_cast<std::uint32_t>(rate * 0x1p32));
  auto index = hn::Iota(words, static_cast<std::uint32_t>(Hash(seed) >> 32));
  for (size_t i = 0; i < mask.size(); i += kStep, index = hn::Add(index, hn::Set(words, kStep))) {
    auto bits = hn::Mul(index, hn::Set(words, 0x9E3779B1));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), hn::Set(words, 0x85EBCA6B));
    bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<13>(bits)), hn::Set(words, 0xC2B2AE35));
    Store(hn::IfThenZeroElse(hn::RebindMask(kFloats, hn::Lt(bits, least)), All(1 / (1 - rate))),
          &mask[i]);
  }
}

void MaskForward(DualRows in, const float* mask, int columns, DualRows out) {
  for (size_t r = 0; r < in.size(); ++r, mask += columns) {
    for (int i = 0; i < columns; i += kStep)
      Store(hn::Mul(Load(in[r].values + i), Load(mask + i)), out[r].values + i);
  }
}

void MaskBackward(DualRows in, const float* mask, int columns, DualRows out) {
  for (size_t r = 0; r < in.size(); ++r, mask += columns) {
    for (int i = 0; i < columns; i += kStep)
      Accumulate(hn::Mul(Load(out[r].slopes + i), Load(mask + i)), in[r].slopes + i);
  }
}

void GruForward(const GruRows& rows) {
  const int size = rows.size;
  const Vector half = All(0.5F);
  for (size_t r = 0; r < rows.next.size(); ++r) {
    const float* input = rows.input[r].values;
    const float* past = rows.past[r].values;
    float* opened = rows.opened + r * 3 * size;
    for (int i = 0; i < 2 * size; i += kStep)
      Store(hn::MulAdd(TanhOf(hn::Mul(hn::Add(Load(input + i), Load(past + i)), half)), half, half),
            opened + i);
    for (int i = 0; i < size; i += kStep) {
      const Vector fresh = TanhOf(
          hn::MulAdd(Load(opened + i), Load(past + 2 * size + i), Load(input + 2 * size + i)));
      Store(fresh, opened + 2 * size + i);
      Store(
          hn::MulAdd(Load(opened + size + i), hn::Sub(Load(rows.old[r].values + i), fresh), fresh),
          rows.next[r].values + i);
    }
  }
}

void GruBackward(const GruRows& rows) {
  const int size = rows.size;
  for (size_t r = 0; r < rows.next.size(); ++r) {
    const float* opened = rows.opened + r * 3 * size;
    const DualRow input = rows.input[r], past = rows.past[r], old = rows.old[r];
    for (int i = 0; i < size; i += kStep) {
      const Vector reset = Load(opened + i), keep = Load(opened + size + i),
                   fresh = Load(opened + 2 * size + i);
      const Vector slope = Load(rows.next[r].slopes + i);
      const Vector renewed = hn::NegMulAdd(slope, keep, slope);
      const Vector by_fresh = hn::Mul(renewed, hn::NegMulAdd(fresh, fresh, All(1)));
      const Vector by_keep = hn::Mul(hn::Mul(renewed, keep), hn::Sub(Load(old.values + i), fresh));
      const Vector by_reset = hn::Mul(hn::Mul(by_fresh, Load(past.values + 2 * size + i)),
                                      hn::NegMulAdd(reset, reset, reset));
      Accumulate(hn::Mul(slope, keep), old.slopes + i);
      Accumulate(by_reset, input.slopes + i);
      Accumulate(by_keep, input.slopes + size + i);
      Accumulate(by_fresh, input.slopes + 2 * size + i);
      Store(by_reset, past.slopes + i);
      Store(by_keep, past.slopes + size + i);
      Store(hn::Mul(by_fresh, reset), past.slopes + 2 * size + i);
    }
  }
}

}  // namespace
}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordkin {

HWY_EXPORT(AddProduct);
void AddProduct(FloatRows a, FloatRows b, int columns, OutRows out) {
  HWY_DYNAMIC_DISPATCH(AddProduct)(a, b, columns, out);
}

HWY_EXPORT(AddTransposedProduct);
void AddTransposedProduct(FloatRows a, FloatRows b, int columns, OutRows out) {
  HWY_DYNAMIC_DISPATCH(AddTransposedProduct)(a, b, columns, out);
}

HWY_EXPORT(AddRow);
void AddRow(const float* from, float factor, int columns, float* to) {
  HWY_DYNAMIC_DISPATCH(AddRow)(from, factor, columns, to);
}

HWY_EXPORT(TanhForward);
void TanhForward(DualRows rows, int columns) { HWY_DYNAMIC_DISPATCH(TanhForward)(rows, columns); }

HWY_EXPORT(TanhBackward);
void TanhBackward(DualRows rows, int columns) { HWY_DYNAMIC_DISPATCH(TanhBackward)(rows, columns); }

HWY_EXPORT(DrawMask);
void DrawMask(float rate, std::uint64_t seed, std::span<float> mask) {
  HWY_DYNAMIC_DISPATCH(DrawMask)(rate, seed, mask);
}

HWY_EXPORT(MaskForward);
void MaskForward(DualRows in, const float* mask, int columns, DualRows out) {
  HWY_DYNAMIC_DISPATCH(MaskForward)(in, mask, columns, out);
}

HWY_EXPORT(MaskBackward);
void MaskBackward(DualRows in, const float* mask, int columns, DualRows out) {
  HWY_DYNAMIC_DISPATCH(MaskBackward)(in, mask, columns, out);
}

HWY_EXPORT(GruForward);
void GruForward(const GruRows& rows) { HWY_DYNAMIC_DISPATCH(GruForward)(rows); }

HWY_EXPORT(GruBackward);
void GruBackward(const GruRows& rows) { HWY_DYNAMIC_DISPATCH(GruBackward)(rows); }

}  // namespace wordkin
#endif
