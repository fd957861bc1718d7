#include "tools/training/train.h"

#include <tbb/parallel_for.h>

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "fst/lexicon_compiler.h"
#include "hybrid/pack.h"
#include "hybrid/ranking/feature_sets.h"
#include "hybrid/threads.h"
#include "text/file_set.h"
#include "text/notes.h"
#include "tools/gold/judgement.h"
#include "tools/sources/pack_sources.h"
#include "tools/sources/trained_lexicon.h"
#include "tools/training/dataset.h"
#include "tools/training/distil.h"
#include "tools/training/inflections.h"
#include "tools/training/ranker_examples.h"

namespace wordkin {
namespace {
constexpr size_t kMaxLemmatizerFeatures = 2000;

// From fewer, a combiner ranks worse than the rules' own weights do.
constexpr size_t kFewestExamples = 50;

// A few examples get more epochs than usual, until they are shown `lessons` times in all.
struct UsualEpochs {
  int epochs = 0;
  size_t lessons = 0;
};
constexpr UsualEpochs kNetworkEpochs{16, 30000};
constexpr UsualEpochs kCombinerEpochs{12, 8000};
constexpr UsualEpochs kLemmatizerEpochs{6, 8000};

int Epochs(int set, const UsualEpochs& usual, size_t examples) {
  return set > 0 ? set : std::clamp<int>(usual.lessons / examples, usual.epochs, 10 * usual.epochs);
}

// A fold's network only shows the combiner how far to trust the real one. It does that as well
// after a fifth of the epochs, unless there are few examples.
int FoldEpochs(int epochs, size_t examples) {
  constexpr size_t kFewestLessons = 60000;
  return std::clamp<int>(kFewestLessons / examples, std::max(1, epochs / 5), epochs);
}

// Training replaces this file, so it must be one that training wrote.
absl::Status CheckInduced(const std::filesystem::path& path) {
  const absl::StatusOr<Source> old = Source::Read(path);
  if (!old.ok() || old->text.empty() || absl::StrContains("\n" + old->text, "\ninduced"))
    return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(path.string(),
                   ": this would be overwritten, but has no `induced` line and so was not "
                   "generated; name another file in pack.toml"));
}

// Rules and a network learned from all examples outside one fold.
struct Stage {
  std::string induced;
  std::string grammar;
  std::string network;
  RankerExamples examples;
};

class Trainer {
 public:
  Trainer(const Manifest& manifest, const TrainOptions& options)
      : manifest_(manifest), options_(options) {}

  absl::Status Run() {
    ABSL_RETURN_IF_ERROR(Load());
    // The first stage holds nothing out and goes into the pack; it takes the longest.
    std::vector<Stage> stages(manifest_.folds + 1);
    ABSL_RETURN_IF_ERROR(InParallel(
        stages.size(), [&](size_t i) { return TrainStage(static_cast<int>(i) - 1, stages[i]); }));
    std::array<std::string, kTaskNames.size()> combiners;
    ABSL_RETURN_IF_ERROR(InParallel(combiners.size(), [&](size_t task) -> absl::Status {
      std::vector<RankerExample> lessons;
      for (Stage& stage : stages)
        std::ranges::move(stage.examples[task], std::back_inserter(lessons));
      if (!lessons.empty() && lessons.size() < kFewestExamples) {
        Tell(Note::kCaution, absl::StrCat(kTaskNames[task], " stays untrained, with fewer than ",
                                          kFewestExamples, " examples"));
      }
      ABSL_ASSIGN_OR_RETURN(combiners[task], TrainCombiner(task, lessons));
      return absl::OkStatus();
    }));
    ABSL_ASSIGN_OR_RETURN(const std::string lemmatizer, TrainLemmatizer());
    const Stage& whole = stages[0];
    const std::string neutral = WriteCalibrations({}, "");
    PackSections sections{whole.grammar, lexicon_bytes_,
                          whole.network, {combiners[0], combiners[1]},
                          neutral,       lemmatizer};
    ABSL_ASSIGN_OR_RETURN(const Pack teacher, Pack::FromSections(sections));
    ABSL_ASSIGN_OR_RETURN(const std::string narrow,
                          Distil(teacher, examples_,
                                 {static_cast<size_t>(manifest_.distilled), manifest_.passed,
                                  options_.seed, options_.progress}));
    sections.narrow = narrow;
    ABSL_ASSIGN_OR_RETURN(const Calibrations calibrations, Calibrate(sections));
    FileSet files = {
        {manifest_.induced, whole.induced},
        {manifest_.NetworkFile(), whole.network},
        {manifest_.CalibrationFile(), WriteCalibrations(calibrations, lexicon_stamp_)}};
    for (const Task task : {Task::kRetrieve, Task::kDerive})
      files[manifest_.CombinerFile(task)] = combiners[Index(task)];
    for (const auto& [path, bytes] :
         FileSet{{manifest_.LemmatizerFile(), lemmatizer}, {manifest_.NarrowFile(), narrow}}) {
      if (!bytes.empty() || std::filesystem::exists(path)) files[path] = bytes;
    }
    return WriteFileSet(manifest_.folder, files);
  }

  absl::StatusOr<std::vector<HeldOutFold>> RunHeldOut() {
    ABSL_RETURN_IF_ERROR(Load());
    std::vector<Stage> stages(manifest_.folds);
    ABSL_RETURN_IF_ERROR(InParallel(stages.size(), [&](size_t fold) -> absl::Status {
      ABSL_ASSIGN_OR_RETURN(const Grammar grammar, Induce(static_cast<int>(fold), stages[fold]));
      return CollectRankerExamples({.grammar = grammar, .lexicon = lexicon_}, examples_,
                                   static_cast<int>(fold), stages[fold].examples);
    }));
    std::vector<HeldOutFold> folds(stages.size());
    ABSL_RETURN_IF_ERROR(InParallel(folds.size(), [&](size_t fold) -> absl::Status {
      folds[fold].induced = stages[fold].induced;
      for (size_t task = 0; task < kTaskNames.size(); ++task) {
        std::vector<RankerExample> lessons;
        for (const Stage& other : stages) {
          if (&other != &stages[fold])
            std::ranges::copy(other.examples[task], std::back_inserter(lessons));
        }
        ABSL_ASSIGN_OR_RETURN(folds[fold].combiners[task], TrainCombiner(task, lessons));
      }
      return absl::OkStatus();
    }));
    for (const Example& example : examples_) {
      std::set<Letters>& words = folds[example.fold].words;
      words.insert(example.input.folded);
      if (example.combiner_only) continue;
      for (const std::vector<Letters>& answer : example.answers) words.insert(Fold(answer.back()));
    }
    return folds;
  }

 private:
  absl::Status Load() {
    ABSL_ASSIGN_OR_RETURN(torch_, TorchPlugin::Load());
    ABSL_ASSIGN_OR_RETURN(cuda_, UsesCuda(options_.device));
    ABSL_RETURN_IF_ERROR(CheckInduced(manifest_.induced));
    ABSL_ASSIGN_OR_RETURN(sources_, ReadWrittenSources(manifest_));
    ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(sources_));
    ABSL_ASSIGN_OR_RETURN(written_bytes_, CompileGrammar(syntax));
    ABSL_ASSIGN_OR_RETURN(written_, Grammar::Parse(written_bytes_));
    if (!manifest_.lexicon.empty()) {
      ABSL_ASSIGN_OR_RETURN(const WholeFile list, WholeFile::Open(manifest_.lexicon));
      lexicon_stamp_ = LexiconStamp(list.bytes());
      ABSL_ASSIGN_OR_RETURN(lexicon_bytes_, CompileLexicon(manifest_.lexicon));
    }
    ABSL_ASSIGN_OR_RETURN(lexicon_, Lexicon::Parse(lexicon_bytes_));
    ABSL_ASSIGN_OR_RETURN(examples_,
                          ReadExamples(manifest_, options_.data, written_, options_.borrow));
    if (examples_.empty()) {
      return absl::InvalidArgumentError(
          absl::StrCat((manifest_.folder / "pack.toml").string(),
                       ": [train] names no files with pairs to learn from"));
    }
    for (const Manifest::DataFile& file : manifest_.dev) {
      ABSL_ASSIGN_OR_RETURN(dev_.emplace_back(), Gold::Read(options_.data / file.path));
    }
    return absl::OkStatus();
  }

  absl::Status InParallel(size_t count, const std::function<absl::Status(size_t)>& job) const {
    std::vector<absl::Status> statuses(count);
    WithThreads(options_.threads, [&](int) {
      tbb::parallel_for(
          size_t{0}, count, [&](size_t i) { statuses[i] = job(i); }, tbb::simple_partitioner());
    });
    const auto failed = std::ranges::find_if_not(statuses, &absl::Status::ok);
    return failed == statuses.end() ? absl::OkStatus() : *failed;
  }

  TrainingOptions Settings(const std::string& name, int epochs) const {
    const std::string file = absl::StrCat(manifest_.language, "-", name, ".safetensors");
    return {epochs, options_.seed, options_.checkpoints.empty() ? "" : options_.checkpoints / file,
            [this, name, epochs](int epoch, double loss) {
              options_.progress(
                  absl::StrFormat("%s: epoch %d of %d, loss %.3f", name, epoch, epochs, loss));
            },
            cuda_};
  }

  // The result points into the stage.
  absl::StatusOr<Grammar> Induce(int held_out, Stage& stage) const {
    const auto formations =
        options_.induce ? ToFormations(examples_, held_out) : std::vector<Formation>();
    ABSL_ASSIGN_OR_RETURN(stage.induced, InduceRules(written_, lexicon_, formations));
    std::vector<Source> sources = sources_;
    sources.push_back({manifest_.induced.string(), stage.induced});
    ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(sources));
    ABSL_ASSIGN_OR_RETURN(stage.grammar, CompileGrammar(syntax));
    return Grammar::Parse(stage.grammar);
  }

  absl::Status TrainStage(int held_out, Stage& stage) const {
    ABSL_ASSIGN_OR_RETURN(const Grammar grammar, Induce(held_out, stage));
    const Architecture architecture{Vocabulary(CommonLetters(examples_), written_.slots()),
                                    manifest_.hidden};
    const int epochs = Epochs(manifest_.network_epochs, kNetworkEpochs, examples_.size());
    const std::string name = held_out < 0 ? "network" : absl::StrCat("network-fold-", held_out + 1);
    ABSL_ASSIGN_OR_RETURN(
        stage.network,
        torch_->TrainNetwork(
            architecture, ToNetworkExamples(examples_, held_out),
            Settings(name, held_out < 0 ? epochs : FoldEpochs(epochs, examples_.size()))));
    ABSL_ASSIGN_OR_RETURN(const Model network, Model::Parse(stage.network));
    return CollectRankerExamples({grammar, lexicon_, network}, examples_, held_out, stage.examples);
  }

  std::string Rank(std::string_view name, std::span<const RankerExample> lessons,
                   const FeatureSet& features, size_t most, const UsualEpochs& usual) const {
    const int epochs = Epochs(manifest_.combiner_epochs, usual, lessons.size());
    TrainedRanker ranker = TrainRanker(lessons, {features, most, epochs, options_.seed});
    options_.progress(absl::StrFormat("%s: %d epochs, loss %.3f", name, epochs, ranker.loss));
    return std::move(ranker.file);
  }

  // Empty for too few lessons.
  absl::StatusOr<std::string> TrainCombiner(size_t task,
                                            std::span<const RankerExample> lessons) const {
    if (lessons.size() < kFewestExamples) return "";
    return Rank(absl::StrCat(kTaskNames[task], "-combiner"), lessons, kCombinerFeatures,
                manifest_.features[task], kCombinerEpochs);
  }

  // Empty if there is nothing to learn.
  absl::StatusOr<std::string> TrainLemmatizer() const {
    ABSL_ASSIGN_OR_RETURN(const auto lessons, CollectReadings(written_, lexicon_, examples_));
    if (lessons.empty()) return "";
    return Rank("lemmatizer", lessons, kLemmatizerFeatures, kMaxLemmatizerFeatures,
                kLemmatizerEpochs);
  }

  absl::StatusOr<Calibrations> Calibrate(const PackSections& sections) const {
    ABSL_ASSIGN_OR_RETURN(Pack pack, Pack::FromSections(sections));
    ABSL_ASSIGN_OR_RETURN(const Engine engine,
                          Engine::Create(std::move(pack), {.threads = options_.threads}));
    std::array<std::array<std::vector<Outcome>, kSystemNames.size()>, kTaskNames.size()> outcomes;
    for (size_t file = 0; file < dev_.size(); ++file) {
      std::string line = manifest_.dev[file].path.string() + ":";
      for (size_t system = 0; system < kSystemNames.size(); ++system) {
        ABSL_ASSIGN_OR_RETURN(const auto judgements,
                              Judge(engine, dev_[file], {static_cast<System>(system)}));
        absl::StrAppendFormat(&line, " %s %.4f", kSystemNames[system],
                              CountRight(judgements).rate());
        for (const Judgement& each : judgements) {
          outcomes[Index(dev_[file].task)][system].push_back(
              {each.answer.confidence, each.right(), manifest_.dev[file].weight});
        }
      }
      options_.progress(line);
    }
    Calibrations calibrations;
    for (size_t task = 0; task < outcomes.size(); ++task) {
      std::ranges::transform(outcomes[task], calibrations[task].begin(), Calibration::Fit);
    }
    return calibrations;
  }

  const Manifest& manifest_;
  const TrainOptions& options_;
  const TorchPlugin* torch_ = nullptr;
  bool cuda_ = false;
  std::vector<Source> sources_;
  std::string written_bytes_;
  Grammar written_;
  std::string lexicon_stamp_ = LexiconStamp(std::nullopt);
  std::string lexicon_bytes_;
  Lexicon lexicon_;
  std::vector<Example> examples_;
  std::vector<Gold> dev_;
};

}  // namespace

absl::Status TrainPack(const Manifest& manifest, const TrainOptions& options) {
  return Trainer(manifest, options).Run();
}

absl::StatusOr<std::vector<HeldOutFold>> TrainHeldOut(const Manifest& manifest,
                                                      const TrainOptions& options) {
  return Trainer(manifest, options).RunHeldOut();
}

}  // namespace wordkin
