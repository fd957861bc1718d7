// The gradients that are written out by hand, against LibTorch and against differences.

#include "hwy/targets.h"
#include "neural/output.h"
#include "neural/torch_plugin.h"
#include "tests/support.h"
#include "tools/training/tower_trainer.h"

namespace wordkin {
namespace {

class Gradients : public testing::TestWithParam<std::int64_t> {
 protected:
  void SetUp() override { hwy::SetSupportedTargetsForTest(GetParam()); }
  void TearDown() override { hwy::SetSupportedTargetsForTest(0); }
};

INSTANTIATE_TEST_SUITE_P(, Gradients, testing::ValuesIn(hwy::SupportedAndGeneratedTargets()),
                         [](const auto& target) { return hwy::TargetName(target.param); });

TEST_P(Gradients, OfATowerMatchDifferences) {
  constexpr int kRows = 6;
  TowerExamples examples;
  for (const std::vector<Feature>& bag :
       std::vector<Features>{{{0}, {1, 0.5F}}, {{2}, {3}}, {{3}, {4, -2}}, {{5}}}) {
    for (const auto& [row, value] : bag) {
      examples.rows.push_back(row);
      examples.values.push_back(value);
    }
    examples.EndBag();
  }
  examples.choices = {
      {1, 0, 0.3F, 1}, {2, 3, 0, 0}, {0, 0, -1, 0, true}, {1, 3, 0, 0}, {2, 0, 0, 1, true}};
  examples.EndExample(2);
  std::mt19937 random(1);
  const auto values_of = [](Tower& tower) {
    return std::array<std::span<float>, 3>{tower.rows, tower.head.hidden, tower.head.output};
  };
  Tower tower{std::vector<float>(size_t{kRows} * kTowerWidth)};
  const Tower zeros = tower;
  for (const std::span<float> part : values_of(tower)) {
    for (float& value : part) value = std::uniform_real_distribution(-0.4F, 0.4F)(random);
  }
  for (const bool matches : {false, true}) {
    const TowerSettings settings{.rows = kRows, .matches = matches, .dropout = 0.1F};
    Tower gradient = zeros, unused = zeros;
    AddGradient(examples, 0, settings, tower, gradient);
    int moved = 0, wrong = 0;
    for (int part = 0; part < 3; ++part) {
      const std::span<float> values = values_of(tower)[part];
      for (size_t i = 0; i < values.size(); ++i) {
        constexpr float kStep = 1e-3F;
        const float value = std::exchange(values[i], values[i] + kStep);
        const double above = AddGradient(examples, 0, settings, tower, unused);
        values[i] = value - kStep;
        const double slope =
            (above - AddGradient(examples, 0, settings, tower, unused)) / (2 * kStep);
        values[i] = value;
        moved += std::abs(slope) > 0.01 ? 1 : 0;
        wrong += std::abs(slope - values_of(gradient)[part][i]) > 2e-3 ? 1 : 0;
      }
    }
    EXPECT_GT(moved, 150);
    EXPECT_LT(wrong, 10);  // A step may cross the bend of a rectifier.
  }
}

TEST_P(Gradients, OfTheNetworkMatchLibTorch) {
  const Architecture architecture{Vocabulary(U"abc", {"AGENT"}), 48};
  std::mt19937 random(1);
  std::vector<NetworkExample> examples;
  for (int i = 0; i < 29; ++i) {
    const Word word = Must(Word::Parse(ToUtf8(RandomWord(random, U"abcd", 1, 14))));
    const Letters parts[] = {word.letters.substr(0, 1 + i % 5), RandomWord(random, U"abc", 1, 5)};
    examples.push_back({word.folded, word.casing, i % 2,
                        ToOutput(word, std::span(parts).first(2 - i % 2)), i % 4 - 1});
  }
  const TorchPlugin& torch = *Must(TorchPlugin::Load());
  const std::vector<float> ours = torch.NetworkGradient(architecture, examples, false);
  const std::vector<float> theirs = torch.NetworkGradient(architecture, examples, true);
  ASSERT_EQ(ours.size(), theirs.size());
  int large = 0;
  for (size_t i = 0; i < ours.size(); ++i) {
    ASSERT_NEAR(ours[i], theirs[i], 2e-5 + 1e-3 * std::abs(theirs[i])) << i;
    large += std::abs(theirs[i]) > 1e-3 ? 1 : 0;
  }
  EXPECT_GT(large, 10000);
}

}  // namespace
}  // namespace wordkin
