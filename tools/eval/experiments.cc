#include "tools/eval/experiments.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/hash.h"
#include "tools/sources/pack_sources.h"
#include "tools/training/train.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

enum class Without : std::uint8_t { kNothing, kLexicon, kWritten, kInduced };
constexpr std::string_view kAblations[] = {"whole", "no lexicon", "no written rules",
                                           "no induced rules"};

class Experimenter {
 public:
  Experimenter(const TestPlan& test, Manifest manifest, const LabOptions& options, Trial trial)
      : test_(test), manifest_(std::move(manifest)), options_(options), trial_(trial) {}

  absl::Status TrySample(std::span<const Gold> sample) const {
    size_t examples = 0;
    for (const Gold& gold : sample) examples += gold.items.size();
    options_.progress(absl::StrCat(test_.name, ": learning from ", examples, " examples"));
    ABSL_ASSIGN_OR_RETURN(const Polyglot pack, TrainedPack(sample, Without::kNothing));
    for (const std::string_view name : kSystemNames) {
      Options options = test_.options;
      options.system = *ParseSystem(name);
      ABSL_RETURN_IF_ERROR(trial_(std::string(name), examples, pack, options));
    }
    for (const Baseline kind : test_.experiments.baselines) {
      Polyglot system = pack;
      ABSL_ASSIGN_OR_RETURN(const auto baseline, TrainedBaseline(sample, kind));
      system.Substitute(baseline);
      ABSL_RETURN_IF_ERROR(trial_(std::string(kBaselineNames[Index(kind)]), examples, system, {}));
    }
    return absl::OkStatus();
  }

  absl::Status TryAblations(std::span<const Gold> training) const {
    Options options = test_.options;
    options.system = System::kHybrid;
    for (size_t without = 0; without < std::size(kAblations); ++without) {
      options_.progress(absl::StrCat(test_.name, ": ablation: ", kAblations[without]));
      ABSL_ASSIGN_OR_RETURN(const Polyglot pack,
                            TrainedPack(training, static_cast<Without>(without)));
      ABSL_RETURN_IF_ERROR(trial_(std::string(kAblations[without]), 0, pack, options));
    }
    ABSL_ASSIGN_OR_RETURN(const Polyglot pack, TrainedPack(training, Without::kNothing));
    options.proposals = false;
    return trial_("no proposals", 0, pack, options);
  }

 private:
  // Named after all that is learned from there.
  fs::path FolderOf(std::span<const Gold> sample) const {
    std::uint64_t key = Hash(options_.seed, std::string_view(WORDKIN_VERSION));
    for (const Gold& gold : sample) key = Hash(key, Checksum(gold.Text()));
    return fs::absolute(options_.work) / absl::StrCat(manifest_.language, "-", absl::Hex(key));
  }

  absl::StatusOr<Polyglot> TrainedPack(std::span<const Gold> sample, Without without) const {
    Manifest manifest = manifest_;
    ABSL_ASSIGN_OR_RETURN(const std::vector<Source> sources, ReadWrittenSources(manifest));
    std::uint64_t key = Hash(without, Checksum(JoinSources(sources)), manifest.folds,
                             manifest.hidden, manifest.network_epochs, manifest.combiner_epochs,
                             manifest.features[0], manifest.features[1]);
    manifest.core.clear();
    if (without == Without::kLexicon) manifest.lexicon.clear();
    if (!manifest.lexicon.empty()) {
      ABSL_ASSIGN_OR_RETURN(const WholeFile lexicon, WholeFile::Open(manifest.lexicon));
      key = Hash(key, Checksum(lexicon.bytes()));
    }
    const fs::path shared = FolderOf(sample);
    manifest.folder = shared / absl::StrCat(absl::Hex(key));
    const fs::path file = manifest.folder / (manifest.language + ".pack");
    if (!fs::exists(file)) {
      manifest.induced = manifest.folder / "induced.rules";
      manifest.examples = INT32_MAX;
      manifest.distilled = 0;  // That would only make it quicker.
      manifest.train = manifest.dev = {};
      for (const Gold& gold : sample) {
        manifest.train.push_back(
            {shared / absl::StrCat("train-", manifest.train.size() + 1, ".tsv")});
        ABSL_RETURN_IF_ERROR(WriteFile(manifest.train.back().path, gold.Text()));
      }
      if (without == Without::kWritten) {
        manifest.imported.clear();
        ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(sources));
        ABSL_RETURN_IF_ERROR(WriteFile(manifest.grammar = manifest.folder / "declarations.rules",
                                       WriteDeclarations(syntax)));
      }
      // The networks depend on the examples alone, so ablations resume them finished.
      ABSL_RETURN_IF_ERROR(TrainPack(manifest, {.checkpoints = shared / "checkpoints",
                                                .seed = options_.seed,
                                                .threads = options_.threads,
                                                .induce = without != Without::kInduced,
                                                .borrow = false}));
      ABSL_RETURN_IF_ERROR(WritePack(manifest, manifest.folder, /*index_families=*/false));
    }
    ABSL_ASSIGN_OR_RETURN(const Engine engine, Engine::Open(file, {.threads = options_.threads}));
    return Polyglot({{manifest.language, engine}});
  }

  absl::StatusOr<std::shared_ptr<const ExternalSystem>> TrainedBaseline(
      std::span<const Gold> sample, Baseline kind) const {
    const fs::path file = FolderOf(sample) / absl::StrCat(kBaselineNames[Index(kind)], ".model");
    if (!fs::exists(file)) {
      std::vector<TextPair> pairs;
      for (const Gold& gold : sample) AddPairs(gold, manifest_.language, pairs);
      BaselineOptions options{kind};
      options.training.seed = options_.seed;
      ABSL_ASSIGN_OR_RETURN(const std::string bytes, TrainBaseline(pairs, options));
      ABSL_RETURN_IF_ERROR(WriteFile(file, bytes));
    }
    return OpenBaseline(file);
  }

  const TestPlan& test_;
  Manifest manifest_;
  const LabOptions& options_;
  Trial trial_;
};

}  // namespace

absl::Status RunExperiments(const TestPlan& test, std::span<const Gold> training,
                            const LabOptions& options, Trial trial) {
  const Experiments& experiments = test.experiments;
  size_t total = 0;
  for (const Gold& gold : training) total += gold.items.size();
  if (experiments.source.empty() || total == 0 || options.work.empty()) {
    return absl::UnavailableError(
        "curves and ablations need the folder of a pack's sources, training pairs and --report");
  }
  ABSL_ASSIGN_OR_RETURN(Manifest manifest, Manifest::Read(experiments.source));
  if (!experiments.lexicon.empty()) manifest.lexicon = experiments.lexicon;
  const Experimenter experimenter(test, std::move(manifest), options, trial);
  std::set<size_t> sizes;
  for (const size_t size : experiments.curve) sizes.insert({std::min(size, total), total});
  for (const size_t size : sizes) {
    std::vector<Gold> sample(training.begin(), training.end());
    // Each file gives its share.
    for (size_t before = 0; Gold& gold : sample) {
      const size_t after = before + gold.items.size();
      gold.KeepSample(after * size / total - std::exchange(before, after) * size / total,
                      options.seed);
    }
    ABSL_RETURN_IF_ERROR(experimenter.TrySample(sample));
  }
  return experiments.ablations ? experimenter.TryAblations(training) : absl::OkStatus();
}

}  // namespace wordkin
