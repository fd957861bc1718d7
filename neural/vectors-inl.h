// The vector types of the kernels. Like Highway's own -inl.h headers, it is read once for each
// instruction set.
#if defined(WORDKIN_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef WORDKIN_VECTORS_INL_H
#undef WORDKIN_VECTORS_INL_H
#else
#define WORDKIN_VECTORS_INL_H
#endif

#include "hwy/highway.h"
#include "neural/kernels.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, kLanes>;
using Ints = hn::RebindToSigned<Floats>;
using Vector = hn::Vec<Floats>;
inline constexpr Floats kFloats;
inline constexpr Ints kInts;
inline constexpr int kStep = static_cast<int>(hn::MaxLanes(kFloats));

HWY_INLINE Vector Load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void Store(Vector values, float* to) { hn::StoreU(values, kFloats, to); }
HWY_INLINE Vector All(float value) { return hn::Set(kFloats, value); }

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

// to += factor * from. The size is a multiple of kLanes.
HWY_INLINE void AddScaled(const float* from, float factor, int size, float* to) {
#pragma GCC unroll 4
  for (int i = 0; i < size; i += kStep)
    Store(hn::MulAdd(Load(from + i), All(factor), Load(to + i)), to + i);
}

}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
