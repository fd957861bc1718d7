// Each kernel against plain arithmetic, on every instruction set that this processor runs.
#include "neural/kernels.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "hwy/targets.h"
#include "neural/ranker_kernels.h"

namespace wordkin {
namespace {

class Kernels : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }

  std::vector<float> Floats(size_t count, float bound) {
    std::vector<float> values(count);
    for (float& value : values) value = std::uniform_real_distribution(-bound, bound)(random_);
    return values;
  }

  // Rows of activations, which last until the end of the test.
  std::vector<const float*> Activations(int count, int columns) {
    std::vector<const float*> rows;
    for (int r = 0; r < count; ++r) {
      std::vector<float>& row = rows_.emplace_back(Floats(ActivationSize(columns), 1));
      Quantize(row.data(), columns);
      rows.push_back(row.data());
    }
    return rows;
  }

  Matrix RandomMatrix(int rows, int columns) {
    const std::vector<float> values = Floats(rows * columns, 127.9F);
    values_.assign(values.begin(), values.end());
    scales_ = Floats(rows, 0.01F);
    return {rows, columns, values_, scales_};
  }

  TowerHead RandomHead() {
    TowerHead head;
    std::ranges::copy(Floats(head.hidden.size(), 1), head.hidden.begin());
    std::ranges::copy(Floats(head.output.size(), 1), head.output.begin());
    return head;
  }

 private:
  std::mt19937 random_{1};
  std::vector<std::int8_t> values_;
  std::vector<float> scales_;
  std::vector<std::vector<float>> rows_;
};

// A product loses nothing but the rounding of its input, and of weights that are shrunk.
double PlainProduct(const Matrix& weights, int unit, int first, const float* row, int columns) {
  std::vector<std::int8_t> shrunk;
  const float factor =
      PackedLayer::Shrink(weights.values.subspan(unit * weights.columns, weights.columns), shrunk);
  double sum = 0;
  for (int k = 0; k < columns; ++k) {
    sum += shrunk[first + k] * std::round(row[k] * kActivationSteps) / kActivationSteps;
  }
  return sum * weights.scales[unit] / factor;
}

double PlainScore(const TowerHead& head, const auto& input_at) {
  double score = 0;
  for (int unit = 0; unit < kTowerHidden; ++unit) {
    double value = head.hidden[kTowerWidth * kTowerHidden + unit];
    for (int i = 0; i < kTowerWidth; ++i)
      value += std::max(input_at(i), 0.0) * head.hidden[i * kTowerHidden + unit];
    score += std::max(value, 0.0) * head.output[unit];
  }
  return score;
}

INSTANTIATE_TEST_SUITE_P(, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Kernels, ProductsMatchPlainLoops) {
  constexpr int kWidth = 32;
  constexpr int kUnits = 80;
  const Matrix weights = RandomMatrix(kUnits, 2 * kWidth);
  const std::vector<float> bias = Floats(kUnits, 1);
  const PackedLayer layer(weights, bias, /*recurrent=*/false);
  for (int count = 1; count <= 19; ++count) {
    const auto left = Activations(count, kWidth), right = Activations(count, kWidth);
    const auto plus = Activations(count, kUnits);
    std::vector<float> alone(count * layer.outputs), added(alone.size());
    std::vector<float> bounded(count * ActivationSize(kUnits));
    Multiply(layer, {left, right}, {}, alone.data());
    Multiply(layer, {left, right}, plus, added.data());
    MultiplyTanh(layer, {left, right}, bounded.data());
    for (int at = 0; at < count * kUnits; ++at) {
      const auto [row, unit] = std::div(at, kUnits);
      const double sum = bias[unit] + PlainProduct(weights, unit, 0, left[row], kWidth) +
                         PlainProduct(weights, unit, kWidth, right[row], kWidth);
      ASSERT_NEAR(alone[row * layer.outputs + unit], sum, 1e-4);
      ASSERT_NEAR(added[row * layer.outputs + unit], sum + plus[row][unit], 1e-4);
      const float* activation = &bounded[row * ActivationSize(kUnits)];
      ASSERT_NEAR(activation[unit], std::tanh(sum), 2e-4);
      ASSERT_NEAR(reinterpret_cast<const std::uint8_t*>(activation + kUnits)[unit],
                  kActivationZero + kActivationSteps * activation[unit], 0.501);
    }
  }
}

TEST_P(Kernels, GruMatchesItsEquations) {
  constexpr int kSize = 32;
  constexpr int kCount = 11;
  const Matrix weights = RandomMatrix(3 * kSize, kSize);
  const std::vector<float> bias = Floats(3 * kSize, 4);
  const auto gates = Activations(kCount, 3 * kSize), states = Activations(kCount, kSize);
  std::vector<float> out(kCount * ActivationSize(kSize));
  StepGru(PackedLayer(weights, bias, /*recurrent=*/true), gates, states, out.data());
  for (int at = 0; at < kCount * kSize; ++at) {
    const auto [row, i] = std::div(at, kSize);
    const auto past = [&](int unit) {
      return bias[unit] + PlainProduct(weights, unit, 0, states[row], kSize);
    };
    const auto gate = [&](int unit) { return 1 / (1 + std::exp(-gates[row][unit] - past(unit))); };
    const double fresh = std::tanh(gates[row][2 * kSize + i] + gate(i) * past(2 * kSize + i));
    EXPECT_NEAR(out[row * ActivationSize(kSize) + i],
                std::lerp(fresh, states[row][i], gate(kSize + i)), 1e-3);
  }
}

TEST_P(Kernels, RowOperationsMatchPlainLoops) {
  constexpr int kSize = 32;
  const std::vector<float> x = Floats(2 * kSize, 9), y = Floats(kSize, 9);
  float products[2];
  Attend(x.data(), std::array{y.data()}, kSize, products);
  EXPECT_NEAR(products[0], std::inner_product(y.begin(), y.end(), x.begin(), 0.0), 1e-3);
  EXPECT_NEAR(products[1], std::inner_product(y.begin(), y.end(), x.begin() + kSize, 0.0), 1e-3);

  std::vector<std::vector<float>> before;
  for (int r = 0; r < 20; ++r) before.push_back(Floats(kLanes * (1 + r % 3), 9));
  std::vector<std::vector<float>> after = before;
  LogSoftmaxInPlace(std::vector<std::span<float>>(after.begin(), after.end()));
  for (size_t r = 0; r < before.size(); ++r) {
    double total = 0;
    for (const float value : before[r]) total += std::exp(value);
    for (size_t i = 0; i < before[r].size(); ++i)
      EXPECT_NEAR(after[r][i], before[r][i] - std::log(total), 1e-4);
  }
}

TEST_P(Kernels, RankerMatchesPlainLoops) {
  constexpr int kCount = 7;
  const Matrix embeddings = RandomMatrix(kCount + 1, kRankerWidth);
  std::array<TowerHead, kTowers> heads;
  for (TowerHead& head : heads) head = RandomHead();
  std::vector<Ranker::Sum> sums(kCount);
  std::vector<float> plain;
  for (const std::int8_t value : embeddings.values)
    plain.push_back(value * embeddings.scales[plain.size() / kRankerWidth]);
  std::vector<std::uint32_t> keys;
  for (std::uint32_t k = 0; k <= kCount; ++k) keys.push_back(1000 * k);
  const KeyTable table = KeyTable::Create(keys).value();
  const auto row = [&](int index) { return &plain[index * kRankerWidth]; };
  for (int k = 0; k < kCount; ++k) {
    const Feature features[] = {{keys[k], 1}, {keys[k] + 1, 9}, {keys[k + 1], -0.5F}};
    AddEmbeddings(table, embeddings, features, {}, sums[k]);
  }
  float scores[kCount];
  RankerHeads(sums, heads, scores);
  for (int k = 0; k < kCount; ++k) {
    double expected = 0;
    for (int tower = 0; tower < kTowers; ++tower) {
      const int first = tower * kTowerWidth;
      expected += PlainScore(
          heads[tower], [&](int i) { return row(k)[first + i] - 0.5 * row(k + 1)[first + i]; });
    }
    EXPECT_NEAR(scores[k], expected / kTowers, 1e-3);
  }
}

TEST_P(Kernels, NarrowRankerMatchesPlainLoops) {
  constexpr std::uint32_t kRows = 16;
  const Matrix rows = RandomMatrix(kRows, kTowerWidth);
  const NarrowRanker ranker{RandomHead(), rows.values.data(), kRows - 1, 0.01F};
  KeyLists lists;
  for (std::uint32_t count = 0; count <= KeyLists::kMaxCandidates; ++count) {
    lists.Add(Features{{count}, {1000 + 7 * count}, {UINT32_MAX - count}});
    std::vector<float> scores(count);
    ScoreNarrowly(ranker, lists, scores.data());
    for (size_t k = 0; k < count; ++k) {
      const auto input_at = [&](int i) {
        double sum = 0;
        for (const size_t list : {size_t{0}, k + 1}) {
          for (const std::uint32_t key : lists[list])
            sum += 0.01 * rows.values[key % kRows * kTowerWidth + i];
        }
        return sum;
      };
      EXPECT_NEAR(scores[k], PlainScore(ranker.head, input_at), 1e-3);
    }
  }
}

TEST_P(Kernels, TheLargestWeightsAndInputsOverflowNothing) {
  constexpr int kWidth = 16;
  for (const std::int8_t weight : {std::int8_t{127}, std::int8_t{-128}, std::int8_t{64}}) {
    const std::vector<std::int8_t> values(kWidth, weight);
    const float one[] = {1}, zero[] = {0};
    std::vector<float> row(ActivationSize(kWidth), 1), out(PackedLayer::kPanel);
    Quantize(row.data(), kWidth);
    Multiply(PackedLayer({1, kWidth, values, one}, zero, /*recurrent=*/false),
             {std::array<const float*, 1>{row.data()}}, {}, out.data());
    EXPECT_NEAR(out[0], kWidth * weight, 1);
  }
}

}  // namespace
}  // namespace wordkin
