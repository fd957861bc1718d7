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

// As many vectors of sums as stay in registers.
constexpr int kVectors = std::min(kRankerWidth / kStep, HWY_REGISTERS / 2);

// The searches go first, so that the rows are on their way when they are added.
void AddEmbeddings(const KeyTable& rows, const Matrix& embeddings, FeatureSpan features,
                   const Ranker::Sum& from, Ranker::Sum& to) {
  constexpr size_t kMost = 128;
  const hn::Rebind<std::int8_t, Floats> bytes;
  const std::int8_t* found[kMost];
  float factors[kMost];
  size_t count = 0;
  for (const auto& [key, value] : features.first(std::min(kMost, features.size()))) {
    const size_t row = rows.Guess(key);
    found[count] = &embeddings.values[row * kRankerWidth];
    for (int at = 0; at <= kRankerWidth; at += 64)
      __builtin_prefetch(found[count] + std::min(at, kRankerWidth - 1));
    factors[count] = value * embeddings.scales[row];
    count += rows.KeyAt(row) == key ? 1 : 0;
  }
  for (int column = 0; column < kRankerWidth; column += kVectors * kStep) {
    Vector sums[kVectors];
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) sums[v] = Load(&from.values[column + v * kStep]);
    for (size_t i = 0; i < count; ++i) {
#pragma GCC unroll 16
      for (int v = 0; v < kVectors; ++v) {
        const auto wide = hn::PromoteTo(kInts, hn::LoadU(bytes, found[i] + column + v * kStep));
        sums[v] = hn::MulAdd(hn::ConvertTo(kFloats, wide), All(factors[i]), sums[v]);
      }
    }
#pragma GCC unroll 16
    for (int v = 0; v < kVectors; ++v) Store(sums[v], &to.values[column + v * kStep]);
  }
  if (features.size() > kMost)
    HWY_NAMESPACE::AddEmbeddings(rows, embeddings, features.subspan(kMost), to, to);
}

// Each sum has kHeads * kTowerWidth values. Several share each load of a weight.
template <int kHeads, int kCount>
void ScoreGroups(const float* sums, size_t count, const TowerHead* heads, float* scores) {
  constexpr int kWidth = kHeads * kTowerWidth;
  constexpr int kChains = kHeads * kCount;
  const Vector zero = hn::Zero(kFloats);
  for (; count >= kCount; count -= kCount, sums += kCount * kWidth) {
    alignas(64) float inputs[kCount * kWidth];
    for (int i = 0; i < kCount * kWidth; i += kStep)
      Store(hn::Max(Load(sums + i), zero), inputs + i);
    Vector totals[kCount];
    for (int k = 0; k < kCount; ++k) totals[k] = zero;
    for (int unit = 0; unit < kTowerHidden; unit += kStep) {
      const auto row = [&](int tower, int i)
                           HWY_ATTR { return Load(&heads[tower].hidden[i * kTowerHidden + unit]); };
      Vector values[kChains];
#pragma GCC unroll 16
      for (int v = 0; v < kChains; ++v) values[v] = row(v / kCount, kTowerWidth);
      for (int i = 0; i < kTowerWidth; ++i) {
#pragma GCC unroll 16
        for (int v = 0; v < kChains; ++v) {
          const float input = inputs[v % kCount * kWidth + v / kCount * kTowerWidth + i];
          values[v] = hn::MulAdd(All(input), row(v / kCount, i), values[v]);
        }
      }
#pragma GCC unroll 16
      for (int v = 0; v < kChains; ++v) {
        const Vector weights = Load(&heads[v / kCount].output[unit]);
        totals[v % kCount] = hn::MulAdd(hn::Max(values[v], zero), weights, totals[v % kCount]);
      }
    }
    for (const Vector& total : totals) *scores++ = hn::ReduceSum(kFloats, total) / kHeads;
  }
  if constexpr (kCount > 1) ScoreGroups<kHeads, kCount - 1>(sums, count, heads, scores);
}

void RankerHeads(std::span<const Ranker::Sum> sums, std::span<const TowerHead, kTowers> heads,
                 float* scores) {
  ScoreGroups<kTowers, HWY_REGISTERS / 8>(reinterpret_cast<const float*>(sums.data()), sums.size(),
                                          heads.data(), scores);
}

void ScoreNarrowly(const NarrowRanker& ranker, const KeyLists& lists, float* scores) {
  const hn::CappedTag<std::int16_t, kTowerWidth> shorts;
  constexpr int kLength = static_cast<int>(hn::MaxLanes(shorts));
  const hn::Rebind<std::int8_t, decltype(shorts)> bytes;
  const hn::Rebind<std::int16_t, Floats> few_shorts;
  const size_t count = lists.ends.size() - 1;
  alignas(64) std::int16_t totals[KeyLists::kMaxCandidates + 1][kTowerWidth];
  std::ranges::fill(totals[0], 0);
  for (size_t list = 0; list <= count; ++list) {
    hn::Vec<decltype(shorts)> sums[kTowerWidth / kLength];
#pragma GCC unroll 8
    for (int at = 0; at < kTowerWidth; at += kLength)
      sums[at / kLength] = hn::LoadU(shorts, totals[0] + at);
    for (const std::uint32_t key : lists[list]) {
      const std::int8_t* row = ranker.rows + size_t{key & ranker.mask} * kTowerWidth;
#pragma GCC unroll 8
      for (int at = 0; at < kTowerWidth; at += kLength) {
        sums[at / kLength] =
            hn::Add(sums[at / kLength], hn::PromoteTo(shorts, hn::LoadU(bytes, row + at)));
      }
    }
#pragma GCC unroll 8
    for (int at = 0; at < kTowerWidth; at += kLength)
      hn::StoreU(sums[at / kLength], shorts, totals[list] + at);
  }
  alignas(64) float inputs[KeyLists::kMaxCandidates * kTowerWidth];
  for (size_t i = 0; i < count; ++i) {
    for (int at = 0; at < kTowerWidth; at += kStep) {
      const auto wide = hn::PromoteTo(kInts, hn::LoadU(few_shorts, totals[i + 1] + at));
      Store(hn::Mul(hn::ConvertTo(kFloats, wide), All(ranker.scale)),
            inputs + i * kTowerWidth + at);
    }
  }
  ScoreGroups<1, 6>(inputs, count, &ranker.head, scores);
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
void RankerHeads(std::span<const Ranker::Sum> sums, std::span<const TowerHead, kTowers> heads,
                 float* scores) {
  HWY_DYNAMIC_DISPATCH(RankerHeads)(sums, heads, scores);
}

HWY_EXPORT(ScoreNarrowly);
void ScoreNarrowly(const NarrowRanker& ranker, const KeyLists& lists, float* scores) {
  HWY_DYNAMIC_DISPATCH(ScoreNarrowly)(ranker, lists, scores);
}

}  // namespace wordkin
#endif
