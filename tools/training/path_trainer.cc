#include "tools/training/path_trainer.h"

#include <algorithm>
#include <cmath>

#include "hybrid/pipeline/generator.h"
#include "hybrid/pipeline/normalize.h"
#include "hybrid/ranking/features.h"
#include "hybrid/ranking/path_features.h"

namespace wordkin {
namespace {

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
                  const PathFeaturizer& features) {
  const std::span beliefs(taught.beliefs[Index(System::kFst)]);
  Lesson lesson{.targets = std::vector<float>(beliefs.size())};
  for (auto outline = lattice.search().outlines(0).begin();
       const Lattice::Path& path : lattice.paths()) {
    std::vector<LettersView> words;
    for (const Lattice::Output& output : path.outputs()) words.push_back(lattice.Spelling(output));
    const std::uint64_t key = LettersKey(words);
    const auto found = std::ranges::find(beliefs, key, &TaughtWord::Belief::letters);
    Path& own = lesson.paths.emplace_back(features.Of(lattice.search(), *outline++),
                                          RulePrior(path.weight, path.exception));
    // A path to the word itself is dropped unless it changes the letter case.
    const bool itself = words.size() == 1 && words[0] == taught.word.folded;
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

}  // namespace

bool SearchNarrowly(const Pack& pack, const TaughtWord& taught, Lattice::Input& input,
                    Lattice& lattice, WordState& state) {
  const Task task = taught.slot < 0 ? Task::kRetrieve : Task::kDerive;
  const Generator& generator = Generator::For(task);
  Normalize({pack, nullptr, task},
            {"", task == Task::kDerive ? std::string_view(pack.grammar.slots()[taught.slot]) : ""},
            state);
  Locator locator;
  locator.Add(taught.word.folded, task == Task::kRetrieve, state.candidates.location);
  locator.Run(pack.lexicon);
  generator.Start(taught.word, state.candidates);
  input = {taught.word.folded, taught.slot};
  return lattice
      .Search(pack.grammar, pack.lexicon, {&input, 1},
              generator.pruning(pack.grammar, /*narrow=*/true))
      .ok();
}

std::vector<float> TrainPathWeights(const Pack& pack, std::span<const TaughtWord> words) {
  PathFeaturizer features(pack.grammar);
  WordState state(pack);
  Lattice lattice;
  Lattice::Input input;
  std::vector<Lesson> lessons;
  for (const TaughtWord& taught : words) {
    if (!SearchNarrowly(pack, taught, input, lattice, state) ||
        !lattice.Spell(0, lattice.search().outlines(0)).ok())
      continue;
    features.Look(state.candidates);
    lessons.push_back(MakeLesson(taught, lattice, features));
  }
  std::vector<float> weights(kPathWeights), squares(kPathWeights, 0.1F);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    for (const Lesson& lesson : lessons) Learn(lesson, weights, squares);
  }
  return weights;
}

}  // namespace wordkin
