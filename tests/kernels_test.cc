// Each kernel against plain arithmetic, on every instruction set that this processor runs.
#include "neural/kernels.h"

#include <cmath>

#include "hwy/targets.h"
#include "neural/ranker.h"
#include "tests/support.h"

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

  Matrix RandomMatrix(int rows, int columns) {
    const std::vector<float> values = Floats(rows * columns, 127.9F);
    values_.assign(values.begin(), values.end());
    scales_ = Floats(rows, 0.01F);
    return {rows, columns, values_, scales_};
  }

 private:
  std::mt19937 random_{1};
  std::vector<std::int8_t> values_;
  std::vector<float> scales_;
};

INSTANTIATE_TEST_SUITE_P(, Kernels, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Kernels, MultiplyLosesNothingButTheRoundingOfItsInput) {
  constexpr int kInputs = 48;
  constexpr int kOutputs = 70;
  const Matrix weights = RandomMatrix(kOutputs, kInputs);
  const std::vector<float> plain = weights.ToFloats();
  const std::vector<float> bias = Floats(kOutputs, 1);
  const PackedLayer layer(weights, bias);
  for (int count = 1; count <= 14; ++count) {
    const std::vector<float> input = Floats(count * kInputs, 1);
    const float* rows[] = {input.data()};
    std::vector<std::uint8_t> quantized(input.size());
    Quantize(rows, count * kInputs, quantized.data(), 0);
    std::vector<float> out(count * layer.outputs);
    Multiply(layer, quantized.data(), count, out.data());
    for (int at = 0; at < count * kOutputs; ++at) {
      const auto [row, unit] = std::div(at, kOutputs);
      double sum = bias[unit];
      for (int k = 0; k < kInputs; ++k) {
        sum += plain[unit * kInputs + k] * std::round(input[row * kInputs + k] * 127.0) / 127;
      }
      ASSERT_NEAR(out[row * layer.outputs + unit], sum, 1e-4);
    }
  }
}

TEST_P(Kernels, GruMatchesItsEquations) {
  constexpr int kSize = 32;
  const std::vector<float> gates = Floats(3 * kSize, 8), past = Floats(3 * kSize, 8);
  const std::vector<float> state = Floats(kSize, 1);
  const float* rows[] = {gates.data(), past.data(), state.data()};
  float out[kSize];
  GruRows({&rows[0], 1}, {&rows[1], 1}, {&rows[2], 1}, kSize, out);
  const auto gate = [&](int at) { return 1 / (1 + std::exp(-gates[at] - past[at])); };
  for (int i = 0; i < kSize; ++i) {
    const float fresh = std::tanh(gates[2 * kSize + i] + gate(i) * past[2 * kSize + i]);
    EXPECT_NEAR(out[i], std::lerp(fresh, state[i], gate(kSize + i)), 1e-3);
  }
}

TEST_P(Kernels, RowOperationsMatchPlainLoops) {
  constexpr int kSize = 32;
  const std::vector<float> x = Floats(2 * kSize, 9), y = Floats(kSize, 9);
  const float* rows[] = {x.data(), y.data()};
  float sums[kSize], tangents[kSize], products[2];
  AddRows({&rows[0], 1}, {&rows[1], 1}, kSize, sums);
  TanhRows({&rows[0], 1}, kSize, tangents);
  Attend(x.data(), {&rows[1], 1}, kSize, products);
  std::vector<float> logs = y;
  LogSoftmaxInPlace(logs.data(), kSize);
  double total = 0;
  for (const float value : y) total += std::exp(value);
  for (int i = 0; i < kSize; ++i) {
    EXPECT_EQ(sums[i], x[i] + y[i]);
    EXPECT_NEAR(tangents[i], std::tanh(x[i]), 1e-4);
    EXPECT_NEAR(logs[i], y[i] - std::log(total), 1e-4);
  }
  EXPECT_NEAR(products[0], std::inner_product(y.begin(), y.end(), x.begin(), 0.0), 1e-3);
  EXPECT_NEAR(products[1], std::inner_product(y.begin(), y.end(), x.begin() + kSize, 0.0), 1e-3);
}

TEST_P(Kernels, RankerMatchesPlainLoops) {
  const Matrix embeddings = RandomMatrix(5, kRankerWidth);
  const std::vector<float> plain = embeddings.ToFloats();
  const std::vector<float> hidden = Floats(kTowers * (kTowerWidth + 1) * kTowerHidden, 1);
  const std::vector<float> output = Floats(kTowers * kTowerHidden, 1);
  const int rows[] = {4, 1};
  const float factors[] = {1, -0.5F};
  float sum[kRankerWidth] = {};
  AddEmbeddings(embeddings, rows, factors, sum);
  double expected = 0;
  for (int at = 0; at < kTowers * kTowerHidden; ++at) {
    const auto [tower, unit] = std::div(at, kTowerHidden);
    const float* weights = &hidden[tower * (kTowerWidth + 1) * kTowerHidden + unit];
    double value = weights[kTowerWidth * kTowerHidden];
    for (int i = 0; i < kTowerWidth; ++i) {
      const int column = tower * kTowerWidth + i;
      const double input = plain[4 * kRankerWidth + column] - 0.5 * plain[kRankerWidth + column];
      value += std::max(input, 0.0) * weights[i * kTowerHidden];
    }
    expected += std::max(value, 0.0) * output[at] / kTowers;
  }
  EXPECT_NEAR(RankerHead(sum, hidden.data(), output.data()), expected, 1e-3);
}

}  // namespace
}  // namespace wordkin
