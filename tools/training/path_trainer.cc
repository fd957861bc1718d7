#include "tools/training/path_trainer.h"

#include <algorithm>
#include <cmath>

#include "hybrid/pipeline/generator.h"
#include "hybrid/pipeline/normalize.h"
#include "hybrid/ranking/features.h"
#include "hybrid/ranking/path_features.h"
#include "tools/training/filter_trainer.h"

namespace wordkin {
namespace {

constexpr size_t kMostWords = 100'000;
constexpr int kEpochs = 3;
constexpr float kRate = 0.25F;

struct Path {
  PathFeaturizer::Indices features{};
  float prior = 0;
  int belief = -1;  // Which of the word's it writes.
};

struct Lesson {
  std::vector<Path> paths;
  std::vector<float> targets;  // By belief; 0 for one that no path writes.
};

Lesson MakeLesson(const TaughtWord& taught, const Lattice& lattice,
                  std::span<const std::uint64_t> keys, const PathFeaturizer& features) {
  const std::span beliefs(taught.beliefs[Index(System::kFst)]);
  Lesson lesson{.targets = std::vector<float>(beliefs.size())};
  for (auto outline = lattice.search().outlines(0).begin();
       const Lattice::Path& path : lattice.paths()) {
    const std::uint64_t key = keys[lesson.paths.size()];
    const auto found = std::ranges::find(beliefs, key, &TaughtWord::Belief::letters);
    Path& own = lesson.paths.emplace_back(features.Of(lattice.search(), *outline++),
                                          RulePrior(path.weight, path.exception));
    // A path to the word itself is dropped unless it changes the letter case.
    const bool itself = path.size == 1 && lattice.Spelling(path.slots[0]) == taught.word.folded;
    const auto counts = [&](const TaughtWord::Belief& belief) {
      return belief.letters == key &&
             !(itself && belief.cases == (taught.word.casing == Casing::kLower ? 0 : 1));
    };
    if (std::ranges::none_of(beliefs, counts)) continue;
    own.belief = static_cast<int>(found - beliefs.begin());
    lesson.targets[own.belief] = 0;
    for (const TaughtWord::Belief& belief : beliefs)
      lesson.targets[own.belief] += counts(belief) ? belief.probability : 0;
  }
  return lesson;
}

// One step of AdaGrad. The paths compete with each other and with a score of 0.
void Learn(const Lesson& lesson, std::vector<float>& weights, std::vector<float>& squares) {
  std::vector<float> odds, found(lesson.targets.size());
  float total = 1;
  for (const Path& path : lesson.paths) {
    float score = path.prior;
    for (const std::uint16_t index : path.features) score += weights[index];
    total += odds.emplace_back(std::exp(std::clamp(score, -30.0F, 30.0F)));
    if (path.belief >= 0) found[path.belief] += odds.back();
  }
  for (size_t i = 0; i < odds.size(); ++i) {
    const auto& [features, prior, belief] = lesson.paths[i];
    const float slope =
        odds[i] / total - (belief < 0 ? 0 : lesson.targets[belief] * odds[i] / found[belief]);
    if (std::abs(slope) < 1e-4F) continue;
    for (const std::uint16_t index : features)
      weights[index] -= kRate * slope / std::sqrt(squares[index] += slope * slope);
  }
}

std::vector<float> TrainWeights(const Pack& pack, std::span<const TaughtWord> words,
                                PathFilter filter) {
  PathFeaturizer features(pack.grammar);
  NarrowSearch search(pack);
  std::vector<std::uint64_t> keys;
  std::vector<Lesson> lessons;
  for (const TaughtWord& taught : words) {
    if (!search.Run(taught, &filter) || !search.SpellAll(keys)) continue;
    features.Look(search.state.candidates);
    lessons.push_back(MakeLesson(taught, search.lattice, keys, features));
  }
  std::vector<float> weights(kPathWeights), squares(kPathWeights, 0.1F);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    for (const Lesson& lesson : lessons) Learn(lesson, weights, squares);
  }
  return weights;
}

}  // namespace

bool NarrowSearch::Run(const TaughtWord& taught, PathFilter* filter) {
  const Task task = taught.slot < 0 ? Task::kRetrieve : Task::kDerive;
  const Generator& generator = Generator::For(task);
  Normalize({pack, nullptr, task},
            {"", task == Task::kDerive ? std::string_view(pack.grammar.slots()[taught.slot]) : ""},
            state);
  locator.Add(taught.word.folded, task == Task::kRetrieve, state.candidates.location);
  locator.Run(pack.lexicon);
  generator.Start(taught.word, state.candidates);
  input = PathFilter::InputFor(filter, state.candidates);
  return lattice
      .Search(pack.grammar, pack.lexicon, {&input, 1},
              generator.pruning(pack.grammar, /*narrow=*/true), PathFilter::Guessing(filter))
      .ok();
}

bool NarrowSearch::SpellAll(std::vector<std::uint64_t>& keys) {
  if (!lattice.Spell(0, lattice.search().outlines(0)).ok()) return false;
  keys.clear();
  for (const Lattice::Path& path : lattice.paths()) {
    absl::InlinedVector<LettersView, kMaxParents> words;
    for (const Lattice::Output& output : path.outputs()) words.push_back(lattice.Spelling(output));
    keys.push_back(LettersKey(words));
  }
  return true;
}

void TrainedPaths::Write(Task task, TensorWriter& writer) const {
  const std::string start = NarrowModel::Prefix(task);
  writer.AddIntegers(start + "rules", rules);
  writer.AddIntegers(start + "not_guessing", not_guessing);
  writer.AddIntegers(start + "fingerprints", fingerprints);
  writer.AddIntegers(start + "marks", marks);
  writer.AddFloats(start + "paths", weights);
}

TrainedPaths TrainPaths(const Pack& pack, Task task, std::span<const TaughtWord> words) {
  TrainedPaths paths;
  for (int rule = 0; rule < std::ssize(pack.grammar.rules()); ++rule)
    paths.rules.push_back(RuleKey(pack.grammar, rule));
  paths.fingerprints.assign(pack.grammar.fingerprints().begin(), pack.grammar.fingerprints().end());
  TrainFilter(pack, task, words, paths);
  for (auto* keys : {&paths.rules, &paths.not_guessing, &paths.fingerprints})
    std::ranges::sort(*keys);
  paths.weights = TrainWeights(pack, words.last(std::min(kMostWords, words.size())),
                               {pack.grammar, pack.lexicon, paths.model()});
  return paths;
}

}  // namespace wordkin
