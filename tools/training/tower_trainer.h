// Trains one tower of a ranker, with AdamW. Its gradients are written out by hand, since a tensor
// library spends most of its time on such small sparse sums in getting ready.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "neural/ranker.h"

namespace wordkin {

// Examples, laid out flat. Each ends where the next one starts.
struct TowerExamples {
  // Features, as rows of the tower.
  struct Bag {
    std::uint32_t end = 0;
  };

  // A candidate as one ranking sees it. Its input is the sum of the example's first bag and these.
  struct Choice {
    std::uint16_t bag = 0;    // Counted within the example. With 0 here, its score is only `prior`.
    std::uint16_t extra = 0;  // 0 for none.
    float prior = 0;          // Added to the score.
    float target = 0;
    bool last = false;  // Of its ranking.
  };

  struct Example {
    std::uint32_t bags_end = 0;
    std::uint32_t choices_end = 0;
    float weight = 1;
  };

  void EndBag() { bags.push_back({static_cast<std::uint32_t>(rows.size())}); }
  void EndExample(float weight) {
    examples.push_back({static_cast<std::uint32_t>(bags.size()),
                        static_cast<std::uint32_t>(choices.size()), weight});
  }

  std::vector<std::uint32_t> rows;
  std::vector<float> values;  // As in Feature, for each row; or none, if all are facts.
  std::vector<Bag> bags;
  std::vector<Choice> choices;
  std::vector<Example> examples;
};

struct TowerSettings {
  std::uint32_t rows = 0;  // With TowerExamples::values empty, a power of two, and rows are keys.
  // The targets are probabilities to match. Otherwise they mark the right choices with 1, and any
  // of those will do.
  bool matches = false;
  int epochs = 1;
  size_t batch_size = 64;
  float learning_rate = 4e-3F;
  float weight_decay = 0.1F;
  float dropout = 0;
  float fact_dropout = 0;
  float bound = 100;  // Of the values in the rows.
  std::uint64_t seed = 1;
};

struct Tower {
  std::vector<float> rows;
  TowerHead head;
  double loss = 0;  // In the last epoch.
};

Tower TrainTower(const TowerExamples& examples, const TowerSettings& settings);

// For tests: the loss of one example without dropout. It adds the gradient to `gradient`.
double AddGradient(const TowerExamples& examples, size_t example, const TowerSettings& settings,
                   const Tower& tower, Tower& gradient);

}  // namespace wordkin
