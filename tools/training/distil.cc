#include "tools/training/distil.h"

#include <tbb/parallel_for.h>
#include <algorithm>
#include <cmath>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "hybrid/pipeline/rank_narrowly.h"
#include "hybrid/ranking/feature_sets.h"
#include "tools/training/path_trainer.h"
#include "tools/training/tower_trainer.h"

namespace wordkin {
namespace {

// From fewer, there is no telling how far the narrow ranker is from the later stages.
constexpr size_t kFewestWords = 2000;
// One word in so many is kept from the ranker, for the gate to learn where it errs.
constexpr size_t kGateShare = 5;
// More words go on than the settings ask for, if the later stages expect to gain more than this
// from the others. On dev files, the true loss is about a quarter of what they expect.
constexpr double kMostLoss = 0.06;

struct Size {
  std::uint32_t rows = 0;
  int epochs = 0;
  float weight_decay = 0;
};
constexpr Size kRankerSize{1 << 14, 8, 0.1F};
constexpr Size kGateSize{1 << 10, 2, 0.5F};

// A word as the narrow ranker sees it.
struct Prepared {
  KeyLists keys;  // Empty if the word is not for the narrow stages.
  std::vector<float> priors;
  std::array<std::vector<float>, 2> targets;  // By System. The last is for "none of these".
  const TaughtWord* taught = nullptr;
};

std::vector<Prepared> Prepare(const Pack& pack, std::span<const TaughtWord> words,
                              const NarrowModel::Paths& paths) {
  constexpr size_t kBlock = 50'000;
  std::vector<Prepared> all(words.size());
  tbb::parallel_for(size_t{0}, words.size(), kBlock, [&](size_t begin) {
    NarrowStages stages(pack, paths);
    NarrowSearch search(pack);
    WordState& state = search.state;
    for (size_t i = begin; i < std::min(begin + kBlock, words.size()); ++i) {
      if (!search.Run(words[i], &stages.filter()) ||
          !stages.Prepare(search.lattice, 0, state.candidates))
        continue;
      all[i] = {stages.keys(), {stages.priors().begin(), stages.priors().end()}};
      all[i].taught = &words[i];
      for (const System system : {System::kHybrid, System::kFst}) {
        std::vector<float>& targets = all[i].targets[Index(system)];
        float left = 1;
        for (const Candidate& candidate : state.candidates.all)
          left -= targets.emplace_back(words[i].Of(system, candidate));
        targets.push_back(std::max(left, 0.0F));
      }
    }
  });
  std::erase_if(all, [](const Prepared& each) { return each.priors.empty(); });
  return all;
}

void AddBags(const KeyLists& keys, TowerExamples& examples) {
  for (size_t list = 0; list < keys.ends.size(); ++list) {
    examples.rows.insert(examples.rows.end(), keys[list].begin(), keys[list].end());
    examples.EndBag();
  }
}

// A tower as it is stored, so that what is measured is what will run.
class Stored {
 public:
  explicit Stored(const Tower& tower) {
    TensorWriter writer;
    NarrowRanker::Write(tower.rows, tower.head, "", writer);
    bytes_ = writer.Finish();
    ranker_ = *NarrowRanker::Parse(*TensorFile::Parse(bytes_), "");
  }
  Stored(const Stored&) = delete;
  Stored& operator=(const Stored&) = delete;

  const NarrowRanker* operator->() const { return &ranker_; }

 private:
  std::string bytes_;
  NarrowRanker ranker_;
};

// A few words get fewer rows.
TowerSettings Settings(const Size& size, size_t words, std::uint64_t seed) {
  return {.rows = std::min<std::uint32_t>(size.rows, std::bit_ceil(words / 8 + 1)),
          .matches = true,
          .epochs = size.epochs,
          .batch_size = std::clamp<size_t>(words / 256, 16, 256),
          .learning_rate = 0.01F,
          .weight_decay = size.weight_decay,
          .bound = 1.5F,
          .seed = seed};
}

Tower TrainNarrowRanker(std::span<const Prepared> words, System system, std::uint64_t seed) {
  TowerExamples examples;
  for (const Prepared& word : words) {
    AddBags(word.keys, examples);
    for (size_t i = 0; i < word.priors.size(); ++i) {
      examples.choices.push_back({static_cast<std::uint16_t>(i + 1), 0, word.priors[i],
                                  word.targets[Index(system)][i], i + 1 == word.priors.size()});
    }
    examples.EndExample(1);
  }
  return TrainTower(examples, Settings(kRankerSize, words.size(), seed));
}

// What the narrow ranker made of a word that it has not learned from.
struct Choice {
  KeyLists keys;   // For the gate; empty if that is not asked.
  float gain = 0;  // How much likelier the teacher finds its own answer.
  float worth = 0;
  bool is_entry = false;  // It was drawn from the whole lexicon.
  float score = -INFINITY;
};

std::vector<Choice> Choose(const Grammar& grammar, const Stored& ranker,
                           std::span<const Prepared> words, System system) {
  NarrowFeaturizer features(grammar);
  std::vector<Choice> choices;
  for (const Prepared& word : words) {
    std::vector<float> scores(word.priors.size());
    ranker->Score(word.keys, scores.data());
    std::ranges::transform(scores, word.priors, scores.begin(), std::plus());
    const size_t winner = ToProbabilities(scores);
    Choice& choice = choices.emplace_back();
    choice.gain =
        word.taught->beliefs[Index(system)][0].probability - word.targets[Index(system)][winner];
    choice.worth = word.taught->Worth();
    choice.is_entry = word.taught->source == UnlabelledWord::Source::kEntry;
    if (scores[winner] < kCertain) features.OfChoice(word.keys, winner, scores, choice.keys);
  }
  return choices;
}

Tower TrainGate(std::span<const Choice> choices, std::uint64_t seed) {
  constexpr float kUsualGain = -4;  // As log-odds.
  TowerExamples examples;
  for (const Choice& choice : choices) {
    if (choice.keys.ends.empty()) continue;
    AddBags(choice.keys, examples);
    examples.choices.push_back({1, 0, kUsualGain, choice.gain * choice.worth});
    examples.choices.push_back({0, 0, 0, 1 - choice.gain * choice.worth, true});
    examples.EndExample(1);
  }
  return TrainTower(examples, Settings(kGateSize, choices.size(), seed));
}

struct Threshold {
  float score = 0;
  double loss = 0;  // The mean gain that is given up.
};

Threshold SetThreshold(std::span<Choice> choices, double share) {
  constexpr float kLowest = -100;
  std::ranges::sort(choices, std::greater(), &Choice::score);
  double worth = 0, gain = 0;
  for (const Choice& choice : choices) {
    worth += choice.worth;
    gain += choice.gain * choice.worth;
  }
  double left = share * static_cast<double>(std::ranges::count_if(choices, &Choice::is_entry));
  for (const Choice& choice : choices) {
    if ((left <= 0 && gain <= kMostLoss * worth) || choice.score <= kLowest)
      return {std::max(choice.score, kLowest), gain / worth};
    left -= choice.is_entry ? 1 : 0;
    gain -= choice.gain * choice.worth;
  }
  return {kLowest};
}

struct TrainedStage {
  Tower ranker;
  Tower gate;
  Threshold threshold;
};

TrainedStage TrainStage(const Grammar& grammar, std::span<const Prepared> words, System system,
                        int passed, std::uint64_t seed) {
  const size_t held_out = words.size() / kGateShare;
  TrainedStage stage{TrainNarrowRanker(words.subspan(held_out), system, seed)};
  std::vector<Choice> choices =
      Choose(grammar, Stored(stage.ranker), words.first(held_out), system);
  // The threshold is set on words that neither has learned from.
  const std::span unseen = std::span(choices).first(choices.size() / 4);
  stage.gate = TrainGate(std::span(choices).subspan(unseen.size()), seed);
  const Stored gate(stage.gate);
  for (Choice& choice : unseen) {
    if (!choice.keys.ends.empty()) gate->Score(choice.keys, &choice.score);
  }
  stage.threshold = SetThreshold(unseen, passed / (system == System::kFst ? 800.0 : 100.0));
  return stage;
}

// Adds the task's tensors, unless there are too few words.
bool DistilTask(const Pack& pack, Task task, std::span<const TaughtWord> words,
                const DistilSettings& settings, TensorWriter& writer) {
  const TrainedPaths paths = TrainPaths(pack, task, words);
  const std::vector<Prepared> prepared = Prepare(pack, words, paths.model());
  if (prepared.size() < kFewestWords) return false;
  paths.Write(task, writer);
  std::array<TrainedStage, 2> stages;
  tbb::parallel_for(size_t{0}, stages.size(), [&](size_t system) {
    stages[system] = TrainStage(pack.grammar, prepared, static_cast<System>(system),
                                settings.passed[Index(task)], settings.seed);
  });
  for (const System system : {System::kHybrid, System::kFst}) {
    const auto& [ranker, gate, threshold] = stages[Index(system)];
    const std::string prefix = NarrowModel::Prefix(task, system);
    NarrowRanker::Write(ranker.rows, ranker.head, prefix, writer);
    NarrowRanker::Write(gate.rows, gate.head, prefix + "gate.", writer);
    writer.AddFloats(prefix + "threshold", {&threshold.score, 1});
    settings.progress(absl::StrFormat("%s-narrow, %s: loss %.3f, gain given up %.4f",
                                      kTaskNames[Index(task)], kSystemNames[Index(system)],
                                      ranker.loss, threshold.loss));
  }
  return true;
}

}  // namespace

absl::StatusOr<std::string> Distil(const Pack& pack, std::span<const Example> examples,
                                   const DistilSettings& settings) {
  const size_t count = std::min(settings.words, pack.lexicon.entries().size());
  TensorWriter writer;
  kNarrowFeatures.Write(1, writer);
  bool any = false;
  for (const Task task : {Task::kRetrieve, Task::kDerive}) {
    bool distilled = false;
    if (pack.combiners[Index(task)] && count >= kFewestWords) {
      ABSL_ASSIGN_OR_RETURN(
          const auto taught,
          Teach(pack, task, DrawWords(pack, examples, task, count, settings.seed)));
      distilled = DistilTask(pack, task, taught, settings, writer);
    }
    if (!distilled) writer.AddIntegers(NarrowModel::Prefix(task) + "rules", {});
    any |= distilled;
  }
  return any ? writer.Finish() : "";
}

}  // namespace wordkin
