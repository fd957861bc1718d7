#include "tools/training/ranker_trainer.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "text/hash.h"
#include "tools/training/tower_trainer.h"

namespace wordkin {
namespace {
// A feature is kept if this many families have it.
constexpr int kMinFamilies = 4;
constexpr float kDropout = 0.1F;
constexpr float kFactDropout = 0.35F;

std::vector<std::uint32_t> ChooseKeys(std::span<const RankerExample> examples, size_t most) {
  struct Tally {
    int families = 0;
    std::optional<std::uint64_t> last;
  };
  absl::flat_hash_map<std::uint32_t, Tally> tallies;
  std::vector<const RankerExample*> by_family;
  for (const RankerExample& example : examples) by_family.push_back(&example);
  std::ranges::stable_sort(by_family, {}, &RankerExample::family);
  for (const RankerExample* example : by_family) {
    const auto count = [&](const Features& features) {
      for (const Feature& feature : features) {
        Tally& tally = tallies[feature.key];
        if (std::exchange(tally.last, example->family) != example->family) ++tally.families;
      }
    };
    count(example->shared);
    std::ranges::for_each(example->candidates, count);
    for (const auto& ranking : example->rankings)
      std::ranges::for_each(ranking, count, &RankerExample::Choice::extra);
  }
  std::vector<std::pair<int, std::uint32_t>> ranked;
  for (const auto& [key, tally] : tallies) ranked.emplace_back(tally.families, key);
  std::ranges::sort(ranked, std::greater());
  std::vector<std::uint32_t> keys;
  for (const auto& [families, key] : ranked) {
    if ((families < kMinFamilies && !keys.empty()) || keys.size() == most) break;
    keys.push_back(key);
  }
  return keys;
}

TowerExamples Flatten(std::span<const RankerExample> examples,
                      std::span<const std::uint32_t> keys) {
  absl::flat_hash_map<std::uint32_t, std::uint32_t> rows;
  for (const std::uint32_t key : keys) rows.try_emplace(key, rows.size());
  TowerExamples flat;
  for (const RankerExample& example : examples) {
    std::uint16_t bags = 0;
    const auto add_bag = [&](const Features& features) {
      for (const auto& [key, value] : features) {
        const auto row = rows.find(key);
        if (row == rows.end()) continue;
        flat.rows.push_back(row->second);
        flat.values.push_back(value);
      }
      flat.EndBag();
      return bags++;
    };
    add_bag(example.shared);
    std::ranges::for_each(example.candidates, add_bag);
    for (const auto& ranking : example.rankings) {
      for (const auto& [candidate, extra, prior, right] : ranking) {
        flat.choices.push_back({static_cast<std::uint16_t>(1 + candidate), add_bag(extra), prior,
                                right ? 1.0F : 0.0F});
      }
      flat.choices.back().last = true;
    }
    flat.EndExample(example.weight);
  }
  return flat;
}

}  // namespace

TrainedRanker TrainRanker(std::span<const RankerExample> examples, const RankerSettings& settings) {
  const std::vector<std::uint32_t> keys = ChooseKeys(examples, settings.max_features);
  const TowerExamples flat = Flatten(examples, keys);
  std::vector<float> embeddings(keys.size() * kRankerWidth);
  std::array<TowerHead, kTowers> heads;
  std::array<double, kTowers> losses{};
  tbb::parallel_for(0, kTowers, [&](int index) {
    const Tower tower = TrainTower(flat, {.rows = static_cast<std::uint32_t>(keys.size()),
                                          .epochs = settings.epochs,
                                          .dropout = kDropout,
                                          .fact_dropout = kFactDropout,
                                          .seed = Hash(settings.seed, index)});
    for (size_t row = 0; row < keys.size(); ++row)
      std::copy_n(&tower.rows[row * kTowerWidth], kTowerWidth,
                  &embeddings[row * kRankerWidth + index * kTowerWidth]);
    heads[index] = tower.head;
    losses[index] = tower.loss;
  });
  TensorWriter writer;
  settings.features.Write(kTowers, writer);
  writer.AddIntegers("keys", keys);
  writer.AddMatrix("embeddings", embeddings, kRankerWidth);
  WriteHeads(heads, "", writer);
  return {writer.Finish(), std::accumulate(losses.begin(), losses.end(), 0.0) / kTowers};
}

}  // namespace wordkin
