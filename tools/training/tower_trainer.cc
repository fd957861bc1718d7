#include "tools/training/tower_trainer.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

#include "neural/schedule.h"
#include "text/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tools/training/tower_trainer.cc"
#include "hwy/foreach_target.h"  // Compiles this file once for each target.
//
#include "neural/vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace wordkin::HWY_NAMESPACE {
namespace {

constexpr float kLeastProbability = 1e-6F;  // Keeps the loss finite.

using Inputs = std::array<float, kTowerWidth>;
using Units = std::array<float, kTowerHidden>;

// start + the sum of factor(i) * row(i), which stays in registers meanwhile.
template <int kSize>
HWY_INLINE void SumRows(const float* start, size_t count, const auto& row, const auto& factor,
                        float* out) {
  Vector sums[kSize / kStep];
#pragma GCC unroll 8
  for (int at = 0; at < kSize; at += kStep)
    sums[at / kStep] = start == nullptr ? hn::Zero(kFloats) : Load(start + at);
  for (size_t i = 0; i < count; ++i) {
#pragma GCC unroll 8
    for (int at = 0; at < kSize; at += kStep)
      sums[at / kStep] = hn::MulAdd(Load(row(i) + at), All(factor(i)), sums[at / kStep]);
  }
#pragma GCC unroll 8
  for (int at = 0; at < kSize; at += kStep) Store(sums[at / kStep], out + at);
}

// The way of one example through the tower, and back.
class TowerPass {
 public:
  TowerPass(const TowerExamples& examples, const TowerSettings& settings, const Tower& tower,
            Tower& gradient)
      : examples_(examples), settings_(settings), tower_(tower), gradient_(gradient) {}

  // After each change of the weights.
  void ReadHead() {
    for (int i = 0; i < kTowerWidth; ++i) {
      for (int unit = 0; unit < kTowerHidden; ++unit)
        transposed_[unit][i] = tower_.head.hidden[i * kTowerHidden + unit];
    }
  }

  // Returns the loss. `draw` decides what is dropped.
  double Run(size_t index, std::uint64_t draw) {
    const TowerExamples::Example& example = examples_.examples[index];
    const TowerExamples::Example before =
        index == 0 ? TowerExamples::Example() : examples_.examples[index - 1];
    SumBags(before.bags_end, example.bags_end, draw);
    double loss = 0;
    for (std::span rest =
             std::span(examples_.choices).first(example.choices_end).subspan(before.choices_end);
         !rest.empty();) {
      const size_t size =
          std::ranges::find_if(rest, &TowerExamples::Choice::last) - rest.begin() + 1;
      loss += Rank(rest.first(size), example.weight, draw);
      rest = rest.subspan(size);
    }
    for (size_t begin = 0; const Bag& bag : bags_) {
      for (; begin < bag.end; ++begin)
        AddScaled(bag.gradient.data(), kept_[begin].value, kTowerWidth,
                  &gradient_.rows[kept_[begin].at]);
    }
    return loss;
  }

 private:
  struct Kept {
    std::uint32_t at = 0;  // In Tower::rows.
    float value = 0;
  };

  struct Bag {
    Inputs sum{};
    Inputs gradient{};
    size_t end = 0;  // In `kept_`.
  };

  struct Activations {
    Inputs inputs{};
    Units units{};
    float odds = 0;
  };

  // One draw hides a fact from all candidates of a word alike.
  void SumBags(size_t first, size_t end, std::uint64_t draw) {
    const auto hidden_below = static_cast<std::uint32_t>(settings_.fact_dropout * 65536);
    const float fact = 1 / (1 - settings_.fact_dropout);
    const bool keyed = examples_.values.empty();
    size_t at = first == 0 ? 0 : examples_.bags[first - 1].end;
    kept_.resize(std::max(kept_.size(), examples_.bags[end - 1].end - at + 1));
    bags_.assign(end - first, {});
    size_t count = 0;
    for (size_t bag = first; bag < end; ++bag) {
      for (; at < examples_.bags[bag].end; ++at) {
        const std::uint32_t row =
            keyed ? examples_.rows[at] & (settings_.rows - 1) : examples_.rows[at];
        const float value = keyed ? 1 : examples_.values[at];
        kept_[count] = {row * kTowerWidth, value == 1 ? fact : value};
        __builtin_prefetch(&tower_.rows[kept_[count].at]);
        __builtin_prefetch(&gradient_.rows[kept_[count].at]);
        count += static_cast<size_t>(value != 1) |
                 static_cast<size_t>(Mix(draw, row) >> 48 >= hidden_below);
      }
      bags_[bag - first].end = count;
    }
    const Kept* kept = kept_.data();
    for (Bag& bag : bags_) {
      SumRows<kTowerWidth>(
          nullptr, kept_.data() + bag.end - kept,
          [&](size_t i) { return &tower_.rows[kept[i].at]; },
          [&](size_t i) { return kept[i].value; }, bag.sum.data());
      kept = kept_.data() + bag.end;
    }
  }

  float Forward(const TowerExamples::Choice& choice, std::uint64_t& draw, Activations& out) const {
    const TowerHead& head = tower_.head;
    const float kept = 1 / (1 - settings_.dropout);
    for (int i = 0; i < kTowerWidth; i += kStep) {
      const Vector both = hn::Add(Load(&bags_[0].sum[i]), Load(&bags_[choice.bag].sum[i]));
      const Vector all =
          hn::MulAdd(Load(&bags_[choice.extra].sum[i]), All(choice.extra == 0 ? 0 : 1), both);
      Store(hn::Mul(hn::Max(all, All(0)), All(kept)), &out.inputs[i]);
    }
    const auto dropped_below = static_cast<std::uint8_t>(std::lround(settings_.dropout * 256));
    for (int i = 0; dropped_below > 0 && i < kTowerWidth; ++i) {
      if (i % 4 == 0) draw = Mix(draw, i);
      out.inputs[i] *=
          static_cast<float>(static_cast<std::uint8_t>(draw >> (32 + i % 4 * 8)) >= dropped_below);
    }
    SumRows<kTowerHidden>(
        &head.hidden[kTowerWidth * kTowerHidden], kTowerWidth,
        [&](size_t i) { return &head.hidden[i * kTowerHidden]; },
        [&](size_t i) { return out.inputs[i]; }, out.units.data());
    Vector score = All(0);
    for (int unit = 0; unit < kTowerHidden; unit += kStep) {
      Store(hn::Max(Load(&out.units[unit]), All(0)), &out.units[unit]);
      score = hn::MulAdd(Load(&out.units[unit]), Load(&head.output[unit]), score);
    }
    return hn::ReduceSum(kFloats, score);
  }

  void Backward(const TowerExamples::Choice& choice, const Activations& seen, float slope) {
    TowerHead& head = gradient_.head;
    AddScaled(seen.units.data(), slope, kTowerHidden, head.output.data());
    Units units;
    for (int unit = 0; unit < kTowerHidden; unit += kStep) {
      const Vector open = hn::Mul(Load(&tower_.head.output[unit]), All(slope));
      Store(hn::IfThenElseZero(hn::Gt(Load(&seen.units[unit]), All(0)), open), &units[unit]);
    }
    for (int i = 0; i <= kTowerWidth; ++i)
      AddScaled(units.data(), i < kTowerWidth ? seen.inputs[i] : 1, kTowerHidden,
                &head.hidden[i * kTowerHidden]);
    Inputs inputs;
    SumRows<kTowerWidth>(
        nullptr, kTowerHidden, [&](size_t unit) { return transposed_[unit].data(); },
        [&](size_t unit) { return units[unit]; }, inputs.data());
    for (int i = 0; i < kTowerWidth; i += kStep)
      Store(hn::IfThenElseZero(hn::Gt(Load(&seen.inputs[i]), All(0)), Load(&inputs[i])),
            &inputs[i]);
    const auto add_to = [&](size_t bag) HWY_ATTR {
      AddScaled(inputs.data(), 1 / (1 - settings_.dropout), kTowerWidth,
                bags_[bag].gradient.data());
    };
    add_to(0);
    add_to(choice.bag);
    if (choice.extra != 0) add_to(choice.extra);
  }

  double Rank(std::span<const TowerExamples::Choice> choices, float weight, std::uint64_t& draw) {
    seen_.resize(std::max(seen_.size(), choices.size()));
    float best = -INFINITY;
    for (size_t i = 0; i < choices.size(); ++i) {
      seen_[i].odds =
          choices[i].prior + (choices[i].bag == 0 ? 0 : Forward(choices[i], draw, seen_[i]));
      best = std::max(best, seen_[i].odds);
    }
    float total = 0, right = 0;
    for (size_t i = 0; i < choices.size(); ++i) {
      // The floor keeps subnormal numbers, which are slow, out of the gradient.
      total += seen_[i].odds = std::exp(std::max(seen_[i].odds - best, -30.0F));
      right += seen_[i].odds * choices[i].target;
    }
    right /= total;
    double loss = settings_.matches ? 0 : -std::log(right + kLeastProbability);
    for (size_t i = 0; i < choices.size(); ++i) {
      const float probability = seen_[i].odds / total, target = choices[i].target;
      if (settings_.matches && target > 0) loss += target * std::log(target / probability);
      const float slope = settings_.matches
                              ? probability - target
                              : probability * (right - target) / (right + kLeastProbability);
      if (choices[i].bag != 0 && std::abs(slope) > kLeastProbability)
        Backward(choices[i], seen_[i], weight * slope);
    }
    return weight * loss;
  }

  const TowerExamples& examples_;
  const TowerSettings& settings_;
  const Tower& tower_;
  Tower& gradient_;
  std::array<Inputs, kTowerHidden> transposed_{};
  std::vector<Kept> kept_;
  std::vector<Bag> bags_;
  std::vector<Activations> seen_;
};

std::span<float> PartOf(Tower& tower, int part) {
  return std::array<std::span<float>, 3>{tower.rows, tower.head.hidden, tower.head.output}[part];
}

// Also clears the gradient, which is a sum over `count` examples.
void Update(const TowerSettings& settings, double rate, int step, size_t count, Tower& tower,
            Tower& gradient, Tower& means, Tower& variances) {
  const Vector scale = All(1 / static_cast<float>(count));
  const Vector decay = All(static_cast<float>(1 - rate * settings.weight_decay));
  const Vector speed = All(static_cast<float>(rate * std::sqrt(1 - std::pow(kVarianceDecay, step)) /
                                              (1 - std::pow(kMeanDecay, step))));
  // What an unused row's moments decay to, in place of subnormal numbers.
  const Vector tiny = All(1e-18F);
  for (int part = 0; part < 3; ++part) {
    const std::span<float> values = PartOf(tower, part);
    float* slopes = PartOf(gradient, part).data();
    float* first = PartOf(means, part).data();
    float* second = PartOf(variances, part).data();
    const Vector bound = All(part == 0 ? settings.bound : INFINITY);
    for (size_t i = 0; i < values.size(); i += kStep) {
      const Vector slope = hn::MulAdd(Load(slopes + i), scale, tiny);
      const Vector mean =
          hn::MulAdd(hn::Sub(slope, Load(first + i)), All(1 - kMeanDecay), Load(first + i));
      const Vector variance =
          hn::MulAdd(hn::Sub(hn::MulAdd(slope, slope, All(1e-16F)), Load(second + i)),
                     All(1 - kVarianceDecay), Load(second + i));
      const Vector next =
          hn::NegMulAdd(hn::Mul(mean, speed), hn::ApproximateReciprocalSqrt(variance),
                        hn::Mul(Load(&values[i]), decay));
      Store(hn::Clamp(next, hn::Neg(bound), bound), &values[i]);
      Store(mean, first + i);
      Store(variance, second + i);
      Store(All(0), slopes + i);
    }
  }
}

Tower TrainTower(const TowerExamples& examples, const TowerSettings& settings) {
  Tower tower{std::vector<float>(size_t{settings.rows} * kTowerWidth)};
  Tower gradient = tower, means = tower, variances = tower;
  std::mt19937_64 random(settings.seed);
  constexpr float kSpreads[] = {0.02F, 0.2F, 0.3F};
  for (int part = 0; part < 3; ++part) {
    std::normal_distribution<float> normal(0, kSpreads[part]);
    for (float& value : PartOf(tower, part)) value = normal(random);
  }
  TowerPass pass(examples, settings, tower, gradient);
  std::vector<std::uint32_t> order(examples.examples.size());
  std::iota(order.begin(), order.end(), 0);
  const size_t batches = (order.size() + settings.batch_size - 1) / settings.batch_size;
  for (int epoch = 0, step = 0; epoch < settings.epochs; ++epoch) {
    std::ranges::shuffle(order, random);
    tower.loss = 0;
    for (std::span rest(order); !rest.empty(); ++step) {
      const std::span batch = rest.first(std::min(rest.size(), settings.batch_size));
      rest = rest.subspan(batch.size());
      pass.ReadHead();
      for (const std::uint32_t index : batch) tower.loss += pass.Run(index, random());
      Update(settings, settings.learning_rate * RateShare(step, batches * settings.epochs),
             step + 1, batch.size(), tower, gradient, means, variances);
    }
    tower.loss /= static_cast<double>(order.size());
  }
  return tower;
}

double AddGradient(const TowerExamples& examples, size_t example, const TowerSettings& settings,
                   const Tower& tower, Tower& gradient) {
  TowerPass pass(examples, settings, tower, gradient);
  pass.ReadHead();
  return pass.Run(example, 0);
}

}  // namespace
}  // namespace wordkin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wordkin {

HWY_EXPORT(TrainTower);
Tower TrainTower(const TowerExamples& examples, const TowerSettings& settings) {
  return HWY_DYNAMIC_DISPATCH(TrainTower)(examples, settings);
}

HWY_EXPORT(AddGradient);
double AddGradient(const TowerExamples& examples, size_t example, const TowerSettings& settings,
                   const Tower& tower, Tower& gradient) {
  return HWY_DYNAMIC_DISPATCH(AddGradient)(examples, example, settings, tower, gradient);
}

}  // namespace wordkin
#endif
