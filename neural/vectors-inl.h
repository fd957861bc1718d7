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

}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
