#include "tools/eval/baselines/perceptron.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <random>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "neural/safetensors.h"
#include "text/edits.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr size_t kMaxInsertions = 8;  // In a row.

// An edit's kind, then its letter. Copying past the end of the input stops.
using Action = std::uint32_t;
constexpr int kLetterBits = 24;

Action ToAction(const LetterEdit& edit) { return Action{edit.kind} << kLetterBits | edit.letter; }

struct Progress {
  bool AtEnd() const { return read == pair.input.size(); }

  bool Allows(Action action) const {
    const Action kind = action >> kLetterBits;
    return kind == LetterEdit::kInsert ? insertions < kMaxInsertions
                                       : kind == LetterEdit::kCopy || !AtEnd();
  }

  // Returns false once it has stopped.
  bool Take(Action action) {
    const Action kind = action >> kLetterBits;
    if (kind == LetterEdit::kCopy && AtEnd()) return false;
    if (kind == LetterEdit::kCopy) written += pair.input[read];
    if (kind >= LetterEdit::kReplace) written += action % (1 << kLetterBits);
    insertions = kind == LetterEdit::kInsert ? insertions + 1 : 0;
    read += insertions == 0 ? 1 : 0;
    return true;
  }

  // The letter at each offset in the input and in the output, alone and with the tag.
  std::vector<std::uint32_t> Features(int window) const {
    std::vector<std::uint32_t> features;
    const auto add = [&](int tape, LettersView text, std::ptrdiff_t origin, int offset) {
      const std::ptrdiff_t at = origin + offset;
      const std::uint64_t key = Hash(tape, offset, at >= 0 && at < std::ssize(text) ? text[at] : 0);
      features.push_back(key >> 32);
      features.push_back(Hash(key, std::string_view(pair.tag)) >> 32);
    };
    for (int offset = -window; offset <= window; ++offset) {
      add(0, pair.input, static_cast<std::ptrdiff_t>(read), offset);
      if (offset < 0) add(1, written, std::ssize(written), offset);
    }
    return features;
  }

  const TextPair& pair;
  size_t read = 0;
  size_t insertions = 0;
  Letters written;
};

class Perceptron final : public Rewriter {
 public:
  struct Weight {
    std::uint32_t action = 0;  // An index.
    float value = 0;
    double debt = 0;  // Each change times the step at which it was made, for the average.
  };

  struct Choice {
    std::uint32_t action = 0;
    float probability = 0;
  };

  Choice Choose(const Progress& progress, std::span<const std::uint32_t> features) const {
    std::vector<float> scores;
    for (const Action action : actions) scores.push_back(progress.Allows(action) ? 0 : -INFINITY);
    for (const std::uint32_t feature : features) {
      const auto row = weights.find(feature);
      if (row == weights.end()) continue;
      for (const Weight& weight : row->second) scores[weight.action] += weight.value;
    }
    const auto best = std::ranges::max_element(scores);
    float total = 0;
    for (const float score : scores) total += std::exp(score - *best);
    return {static_cast<std::uint32_t>(best - scores.begin()), 1 / total};
  }

  void Learn(const TextPair& pair) {
    std::vector<LetterEdit> edits = LetterEdits(pair.input, pair.output);
    edits.emplace_back();
    Progress progress{pair};
    for (const LetterEdit& edit : edits) {
      const std::uint32_t right = std::ranges::find(actions, ToAction(edit)) - actions.begin();
      if (right == actions.size()) actions.push_back(ToAction(edit));
      const std::vector<std::uint32_t> features = progress.Features(window);
      if (const std::uint32_t chosen = Choose(progress, features).action; chosen != right) {
        Change(features, right, 1);
        Change(features, chosen, -1);
      }
      ++steps_;
      progress.Take(actions[right]);
    }
  }

  std::string Averaged() const {
    std::vector<std::uint32_t> keys;
    std::vector<float> values;
    for (const auto& [feature, row] : std::map(weights.begin(), weights.end())) {
      for (const Weight& weight : row) {
        keys.insert(keys.end(), {feature, weight.action});
        values.push_back(static_cast<float>(weight.value - weight.debt / steps_));
      }
    }
    TensorWriter writer;
    writer.AddIntegers("window", std::vector<std::uint32_t>{static_cast<std::uint32_t>(window)});
    writer.AddIntegers("actions", actions);
    writer.AddIntegers("keys", keys);
    writer.AddFloats("weights", values);
    return writer.Finish();
  }

  absl::StatusOr<std::vector<Rewriting>> Rewrite(std::span<const TextPair> pairs,
                                                 int /*top*/) const override {
    std::vector<Rewriting> results;
    for (const TextPair& pair : pairs) {
      Progress progress{pair};
      float probability = 1;
      Choice choice;
      do {
        choice = Choose(progress, progress.Features(window));
        probability *= choice.probability;
      } while (progress.Take(actions[choice.action]));
      results.push_back({{{progress.written, probability}}});
    }
    return results;
  }

  int window = 0;
  std::vector<Action> actions = {ToAction({})};
  absl::flat_hash_map<std::uint32_t, std::vector<Weight>> weights;

 private:
  void Change(std::span<const std::uint32_t> features, std::uint32_t action, float change) {
    for (const std::uint32_t feature : features) {
      std::vector<Weight>& row = weights[feature];
      const auto found = std::ranges::find(row, action, &Weight::action);
      Weight& weight = found == row.end() ? row.emplace_back(action) : *found;
      weight.value += change;
      weight.debt += change * steps_;
    }
  }

  double steps_ = 0;
};

}  // namespace

std::string TrainPerceptron(std::span<const TextPair> pairs, int window, int epochs,
                            std::uint64_t seed) {
  Perceptron perceptron;
  perceptron.window = window;
  std::vector<TextPair> order(pairs.begin(), pairs.end());
  std::mt19937_64 random(seed);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::ranges::shuffle(order, random);
    for (const TextPair& pair : order) perceptron.Learn(pair);
  }
  return perceptron.Averaged();
}

absl::StatusOr<std::unique_ptr<Rewriter>> OpenPerceptron(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_ASSIGN_OR_RETURN(const auto window, file.GetIntegers("window"));
  ABSL_ASSIGN_OR_RETURN(const auto actions, file.GetIntegers("actions"));
  ABSL_ASSIGN_OR_RETURN(const auto keys, file.GetIntegers("keys"));
  ABSL_ASSIGN_OR_RETURN(const auto values, file.GetFloats("weights", keys.size() / 2));
  auto perceptron = std::make_unique<Perceptron>();
  bool sound = window.size() == 1 && window[0] <= kMaxWindow && !actions.empty() &&
               actions[0] == ToAction({});
  for (size_t i = 0; i < values.size(); ++i) {
    sound &= keys[2 * i + 1] < actions.size();
    perceptron->weights[keys[2 * i]].push_back({keys[2 * i + 1], values[i]});
  }
  if (!sound) return absl::DataLossError("the perceptron is malformed");
  perceptron->window = static_cast<int>(window[0]);
  perceptron->actions.assign(actions.begin(), actions.end());
  return perceptron;
}

}  // namespace wordkin
