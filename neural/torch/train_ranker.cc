// What the ranker learns: to put the probability of each ranking on its right choices.
#include <algorithm>
#include <bit>
#include <optional>

#include "absl/container/flat_hash_map.h"
#include "neural/torch/trainer.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr Schedule kSchedule{.batch_size = 64, .learning_rate = 4e-3, .weight_decay = 0.1};
constexpr double kDropout = 0.1;
constexpr double kFeatureDropout = 0.35;
constexpr double kLeastProbability = 1e-6;  // Keeps the loss finite.
// A feature is kept if this many families have it.
constexpr int kMinFamilies = 4;

// Lists of features, as embedding_bag takes them.
struct Bags {
  at::Tensor Sum(const at::Tensor& embeddings) const {
    return std::get<0>(at::embedding_bag(embeddings, ToIndices(rows), ToIndices(offsets), false, 0,
                                         false, ToTensor(values)));
  }

  std::vector<int> rows;
  std::vector<float> values;
  std::vector<int> offsets;
};

class RankingLikelihood final : public Objective {
 public:
  RankingLikelihood(std::span<const RankerExample> examples, size_t max_features)
      : examples_(examples) {
    struct Tally {
      int families = 0;
      std::optional<std::uint64_t> last;
    };
    absl::flat_hash_map<std::uint32_t, Tally> tallies;
    std::vector<const RankerExample*> by_family;
    for (const RankerExample& example : examples) by_family.push_back(&example);
    std::ranges::stable_sort(by_family, {}, &RankerExample::family);
    for (const RankerExample* example : by_family) {
      fingerprint_ = Hash(fingerprint_, std::bit_cast<int>(example->weight));
      const auto count = [&](const Features& features) {
        for (const Feature& feature : features) {
          Tally& tally = tallies[feature.key];
          if (std::exchange(tally.last, example->family) != example->family) ++tally.families;
          fingerprint_ = Hash(fingerprint_, feature.key, std::bit_cast<int>(feature.value));
        }
      };
      count(example->shared);
      std::ranges::for_each(example->candidates, count);
      for (const auto& ranking : example->rankings) {
        for (const RankerExample::Choice& choice : ranking) {
          count(choice.extra);
          fingerprint_ = Hash(fingerprint_, choice.right, std::bit_cast<int>(choice.prior));
        }
      }
    }
    std::vector<std::pair<int, std::uint32_t>> ranked;
    for (const auto& [key, tally] : tallies) ranked.emplace_back(tally.families, key);
    std::ranges::sort(ranked, std::greater());
    for (const auto& [families, key] : ranked) {
      if ((families < kMinFamilies && !keys_.empty()) || keys_.size() == max_features) break;
      rows_[key] = static_cast<int>(keys_.size());
      keys_.push_back(key);
    }
  }

  std::vector<int> ExampleSizes() const override { return std::vector<int>(examples_.size()); }
  std::uint64_t Fingerprint() const override { return Hash(fingerprint_, keys_.size()); }

  Parameters Initialize(const at::Generator& random) const override {
    return {at::empty({std::ssize(keys_), kRankerWidth}).normal_(0, 0.02, random),
            at::empty({kTowers, kTowerWidth + 1, kTowerHidden}).normal_(0, 0.2, random),
            at::empty({kTowers, kTowerHidden, 1}).normal_(0, 0.3, random)};
  }

  at::Tensor Loss(const Parameters& parameters, std::span<const int> batch,
                  const at::Generator& random) const override {
    std::minstd_rand dice(at::randint(1, INT32_MAX, {}, random).item<int>());
    Bags bags;
    // One draw for each word hides a feature from all its candidates alike.
    std::uint64_t draw = 0;
    const auto add_bag = [&](const Features& features) {
      bags.offsets.push_back(static_cast<int>(bags.rows.size()));
      for (const Feature& feature : features) {
        const auto row = rows_.find(feature.key);
        if (row == rows_.end()) continue;
        const bool droppable = feature.value == 1;
        const double chance = static_cast<double>(Hash(draw, feature.key) >> 48) / 65536;
        if (droppable && chance < kFeatureDropout) continue;
        bags.rows.push_back(row->second);
        bags.values.push_back(droppable ? static_cast<float>(1 / (1 - kFeatureDropout))
                                        : feature.value);
      }
      return static_cast<int>(bags.offsets.size()) - 1;
    };
    std::vector<int> addends[3];  // For each choice: its word's, its candidate's and its own bag.
    std::vector<int> rankings;
    std::vector<float> priors, rights, weights;
    for (const int index : batch) {
      const RankerExample& example = examples_[index];
      draw = dice();
      const int shared = add_bag(example.shared);
      std::ranges::for_each(example.candidates, add_bag);
      for (const auto& ranking : example.rankings) {
        for (const RankerExample::Choice& choice : ranking) {
          addends[0].push_back(shared);
          addends[1].push_back(shared + 1 + choice.candidate);
          addends[2].push_back(add_bag(choice.extra));
          rankings.push_back(static_cast<int>(weights.size()));
          priors.push_back(choice.prior);
          rights.push_back(choice.right ? 1 : 0);
        }
        weights.push_back(example.weight);
      }
    }
    const at::Tensor sums = bags.Sum(parameters[0]);
    const at::Tensor input = TorchOps::Rows(sums, addends[0]) + TorchOps::Rows(sums, addends[1]) +
                             TorchOps::Rows(sums, addends[2]);
    const at::Tensor towers = Drop(input.relu(), kDropout, random).view({-1, kTowers, kTowerWidth});
    const at::Tensor hidden =
        at::baddbmm(parameters[1].narrow(1, kTowerWidth, 1), towers.transpose(0, 1),
                    parameters[1].narrow(1, 0, kTowerWidth));
    const at::Tensor scores = hidden.relu().bmm(parameters[2]).squeeze(2) + ToTensor(priors);

    const at::Tensor ranking = ToIndices(rankings).expand_as(scores);
    const at::Tensor zeros = at::zeros({kTowers, std::ssize(weights)});
    const at::Tensor best = zeros.scatter_reduce(1, ranking, scores.detach(), "amax", false);
    const at::Tensor odds = (scores - best.gather(1, ranking)).exp();
    const at::Tensor right = zeros.scatter_add(1, ranking, odds * ToTensor(rights)) /
                             zeros.scatter_add(1, ranking, odds);
    return -((right + kLeastProbability).log() * ToTensor(weights)).mean();
  }

  std::string Export(const Parameters& parameters) const override {
    TensorWriter writer;
    writer.AddIntegers("keys", keys_);
    writer.AddMatrix("embeddings", ToSpan(parameters[0]), kRankerWidth);
    writer.AddFloats("hidden", ToSpan(parameters[1]));
    writer.AddFloats("output", ToSpan(parameters[2]));
    return writer.Finish();
  }

 private:
  std::span<const RankerExample> examples_;
  std::vector<std::uint32_t> keys_;
  absl::flat_hash_map<std::uint32_t, int> rows_;
  std::uint64_t fingerprint_ = 0;
};

}  // namespace

absl::StatusOr<std::string> TrainRanker(std::span<const RankerExample> examples,
                                        size_t max_features, const TrainingOptions& options) {
  return Train(RankingLikelihood(examples, max_features), kSchedule, options, at::kCPU);
}

}  // namespace wordkin
