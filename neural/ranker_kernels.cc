#include "neural/ranker_kernels.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "neural/ranker_kernels.cc"
#include "hwy/foreach_target.h"  // Compiles this file once for each target.
//
#include "neural/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {
namespace {

// The search for one row overlaps with the additions of the rows before it.
void AddEmbeddings(const KeyTable& rows, const Matrix& embeddings, FeatureSpan features,
                   const Ranker::Sum& from, Ranker::Sum& to) {
  const hn::Rebind<std::int8_t, Floats> bytes;
  constexpr int kVectors = kRankerWidth / kStep;
  Vector sums[kVectors];
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) sums[v] = Load(&from.values[v * kStep]);
  for (const auto& [key, value] : features) {
    // To add nothing of some other row is quicker than to skip a feature.
    const size_t row = rows.Guess(key);
    const Vector factor = hn::IfThenElseZero(
        hn::RebindMask(kFloats, hn::Eq(hn::Set(kInts, rows.KeyAt(row)), hn::Set(kInts, key))),
        hn::Mul(All(value), All(embeddings.scales[row])));
    const std::int8_t* values = &embeddings.values[row * kRankerWidth];
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) {
      const auto wide = hn::PromoteTo(kInts, hn::LoadU(bytes, &values[v * kStep]));
      sums[v] = hn::MulAdd(hn::ConvertTo(kFloats, wide), factor, sums[v]);
    }
  }
#pragma GCC unroll 16
  for (int v = 0; v < kVectors; ++v) Store(sums[v], &to.values[v * kStep]);
}

// Several sums share each load of a weight.
template <int kCount>
void ScoreGroups(std::span<const Ranker::Sum> sums, const float* hidden, const float* output,
                 float* scores) {
  const Vector zero = hn::Zero(kFloats);
  for (; sums.size() >= kCount; sums = sums.subspan(kCount)) {
    alignas(64) float inputs[kCount][kRankerWidth];
    Vector totals[kCount];
    for (int k = 0; k < kCount; ++k) {
      totals[k] = zero;
      for (int i = 0; i < kRankerWidth; i += kStep) {
        Store(hn::Max(Load(&sums[k].values[i]), zero), inputs[k] + i);
      }
    }
    for (int unit = 0; unit < kTowerHidden; unit += kStep) {
      const auto row = [&](int tower, int i) HWY_ATTR {
        return Load(&hidden[(tower * (kTowerWidth + 1) + i) * kTowerHidden + unit]);
      };
      Vector values[kTowers * kCount];
#pragma GCC unroll 16
      for (int v = 0; v < kTowers * kCount; ++v) values[v] = row(v / kCount, kTowerWidth);
      for (int i = 0; i < kTowerWidth; ++i) {
#pragma GCC unroll 16
        for (int v = 0; v < kTowers * kCount; ++v) {
          const float input = inputs[v % kCount][v / kCount * kTowerWidth + i];
          values[v] = hn::MulAdd(All(input), row(v / kCount, i), values[v]);
        }
      }
#pragma GCC unroll 16
      for (int v = 0; v < kTowers * kCount; ++v) {
        const Vector weights = Load(&output[v / kCount * kTowerHidden + unit]);
        totals[v % kCount] = hn::MulAdd(hn::Max(values[v], zero), weights, totals[v % kCount]);
      }
    }
    for (const Vector& total : totals) *scores++ = hn::ReduceSum(kFloats, total) / kTowers;
  }
  if constexpr (kCount > 1) ScoreGroups<kCount / 2>(sums, hidden, output, scores);
}

void RankerHeads(std::span<const Ranker::Sum> sums, const float* hidden, const float* output,
                 float* scores) {
  ScoreGroups<HWY_REGISTERS / 8>(sums, hidden, output, scores);
}

}  // namespace
}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordkin {

HWY_EXPORT(AddEmbeddings);
void AddEmbeddings(const KeyTable& rows, const Matrix& embeddings, FeatureSpan features,
                   const Ranker::Sum& from, Ranker::Sum& to) {
  HWY_DYNAMIC_DISPATCH(AddEmbeddings)(rows, embeddings, features, from, to);
}

HWY_EXPORT(RankerHeads);
void RankerHeads(std::span<const Ranker::Sum> sums, const float* hidden, const float* output,
                 float* scores) {
  HWY_DYNAMIC_DISPATCH(RankerHeads)(sums, hidden, output, scores);
}

}  // namespace wordkin
#endif
