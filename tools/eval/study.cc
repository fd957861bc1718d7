#include "tools/eval/study.h"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/pack.h"
#include "text/hash.h"
#include "tools/eval/baselines/predictions.h"
#include "tools/eval/experiments.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

// Speed is timed on this many batches, each too small to get a second thread.
constexpr size_t kTimedBatches = 12;
constexpr size_t kTimedBatch = 96;

absl::StatusOr<FileRecord> Record(std::string role, const fs::path& path, std::string details) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(path));
  return FileRecord{std::move(role), fs::proximate(path), InHex(Checksum(file.bytes())),
                    std::move(details)};
}

Figure Speed(const Polyglot& system, const Gold& gold, const Options& options, std::uint64_t seed) {
  Gold sample = gold;
  sample.KeepSample(kTimedBatches * kTimedBatch, seed);
  const std::vector<Cell> cells = CellsOf(sample.items);
  std::vector<double> words;
  std::vector<double> seconds;
  for (size_t at = 0; at < cells.size(); at += kTimedBatch) {
    const std::span batch = std::span(cells).subspan(at, std::min(kTimedBatch, cells.size() - at));
    const auto start = std::chrono::steady_clock::now();
    system.Run(gold.task, batch, options);
    seconds.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    words.push_back(static_cast<double>(batch.size()));
  }
  std::vector<std::uint64_t> batches(words.size());
  std::iota(batches.begin(), batches.end(), 0);
  const Bootstrap bootstrap(batches, seed);
  return {std::string(kMeasures), "words_per_second", bootstrap.Sum([&](size_t i) {
            return words[i];
          }) / bootstrap.Sum([&](size_t i) { return seconds[i]; }),
          Figure::kWhole};
}

Figure Size(size_t bytes) {
  return {std::string(kMeasures), "megabytes",
          Series(static_cast<double>(bytes) / 1e6, kResamples + 1), Figure::kFraction};
}

// What a system of a pack reads of it.
size_t BytesOf(const Pack& pack, System system) {
  return system == System::kNeural ? pack.network_bytes
                                   : pack.bytes - (system == System::kFst ? pack.network_bytes : 0);
}

struct Attempt {
  std::vector<Judgement> judgements;
  Figures figures;
};

SystemResult Average(std::string name, std::vector<Attempt> runs) {
  SystemResult result{.name = std::move(name),
                      .right = std::vector<double>(runs[0].judgements.size())};
  std::vector<const Figures*> sets;
  for (const auto& [judgements, figures] : runs) {
    sets.push_back(&figures);
    result.accuracies.push_back(Accuracy(figures)[0]);
    for (size_t i = 0; i < judgements.size(); ++i) {
      result.right[i] += judgements[i].right() ? 1.0 / static_cast<double>(runs.size()) : 0;
    }
  }
  result.figures = Mean(sets, /*pooled=*/false);
  result.judgements = std::move(runs[0].judgements);
  return result;
}

std::vector<Comparison> Compare(const TestSet& test_set, std::span<const SystemResult> systems) {
  std::vector<Comparison> comparisons;
  std::vector<double> p_values;

  for (size_t other = 1; other < systems.size(); ++other) {
    const Series first = Accuracy(systems[0].figures);
    const Series second = Accuracy(systems[other].figures);
    comparisons.push_back({systems[other].name, first - second, (1.0 - first) / (1.0 - second)});
    p_values.push_back(test_set.bootstrap.PValue(
        [&](size_t i) { return systems[0].right[i] - systems[other].right[i]; }));
  }
  for (auto comparison = comparisons.begin(); const double p : HolmAdjusted(p_values))
    comparison++->p = p;
  return comparisons;
}

absl::StatusOr<Attempt> Try(const TestSet& test_set, const Polyglot& system,
                            const Options& options) {
  ABSL_ASSIGN_OR_RETURN(std::vector<Judgement> judgements, Judge(system, test_set.gold, options));
  Figures figures = Measure(test_set, judgements);
  return Attempt{std::move(judgements), std::move(figures)};
}

absl::StatusOr<Attempt> TrySystem(const std::string& argument, const std::string& name,
                                  const LabOptions& lab, TestResult& result) {
  Polyglot system = *result.test->packs;
  Options options = result.test->options;
  size_t bytes = 0;  // Stays 0 for predictions, whose system is not there to be measured.
  if (const std::optional<System> own = ParseSystem(argument)) {
    options.system = *own;
    for (const Polyglot::Language& language : system.languages())
      bytes += BytesOf(language.engine.pack(), *own);
  } else {
    const fs::path file = SplitName(argument, "").second;
    ABSL_ASSIGN_OR_RETURN(const auto external, OpenExternalSystem(file));
    system.Substitute(external);
    if (!external->Settings().empty()) bytes = fs::file_size(file);
    ABSL_ASSIGN_OR_RETURN(result.files.emplace_back(),
                          Record(name, file, bytes > 0 ? external->Settings() : "predictions"));
  }
  ABSL_ASSIGN_OR_RETURN(Attempt attempt, Try(result.test_set, system, options));
  if (lab.timed && bytes > 0) {
    attempt.figures.push_back(Speed(system, result.test_set.gold, options, lab.seed));
    attempt.figures.push_back(Size(bytes));
  }
  return attempt;
}

absl::Status TrySystems(const LabOptions& lab, TestResult& result) {
  std::vector<std::string> names;
  std::map<std::string, std::vector<Attempt>> runs;
  for (const std::string& argument : result.test->systems) {
    // Only a name that is given makes several files one system.
    const std::string stem = fs::path(argument).stem();
    const auto has_stem = [&](const std::string& other) { return fs::path(other).stem() == stem; };
    const bool unique = std::ranges::count_if(result.test->systems, has_stem) == 1;
    const std::string name = SplitName(argument, unique ? stem : argument).first;
    if (!runs.contains(name)) names.push_back(name);
    lab.progress(absl::StrCat(result.test->name, ": ", name));
    ABSL_ASSIGN_OR_RETURN(runs[name].emplace_back(), TrySystem(argument, name, lab, result));
  }
  for (const std::string& name : names)
    result.systems.push_back(Average(name, std::move(runs[name])));
  result.comparisons = Compare(result.test_set, result.systems);
  return absl::OkStatus();
}

absl::Status TryExperiments(std::span<const Gold> training, const LabOptions& lab,
                            TestResult& result) {
  ABSL_RETURN_IF_ERROR(RunExperiments(
      *result.test, training, lab,
      [&](const std::string& name, size_t examples, const Polyglot& system,
          const Options& options) -> absl::Status {
        ABSL_ASSIGN_OR_RETURN(Attempt attempt, Try(result.test_set, system, options));
        if (examples == 0) {
          result.ablations.push_back(Average(name, {std::move(attempt)}));
        } else {
          result.curve.push_back({name, examples, Accuracy(attempt.figures)});
        }
        return absl::OkStatus();
      }));
  result.ablation_comparisons = Compare(result.test_set, result.ablations);
  return absl::OkStatus();
}

}  // namespace

std::pair<std::string, fs::path> SplitName(const std::string& argument,
                                           const std::string& otherwise) {
  const size_t sign = argument.find('=');
  if (sign == std::string::npos || fs::exists(argument)) return {otherwise, argument};
  return {argument.substr(0, sign), argument.substr(sign + 1)};
}

absl::StatusOr<TestResult> RunTest(const TestPlan& test, const LabOptions& lab) {
  std::vector<FileRecord> files;
  const auto read = [&](const fs::path& path, const char* role) -> absl::StatusOr<Gold> {
    ABSL_ASSIGN_OR_RETURN(Gold gold, Gold::Read(path, /*may_be_empty=*/path != test.gold));
    gold.TellOfWrongRows();
    ABSL_ASSIGN_OR_RETURN(files.emplace_back(),
                          Record(role, path, absl::StrCat(gold.items.size(), " inputs")));
    return gold;
  };
  ABSL_ASSIGN_OR_RETURN(Gold gold, read(test.gold, "gold"));
  std::erase_if(gold.items, [&](const GoldItem& item) {
    return test.only && std::ranges::count(item.classes, *test.only) == 0;
  });
  if (gold.items.empty())
    return absl::InvalidArgumentError(absl::StrCat(test.gold.string(), ": no row has that class"));
  std::vector<Gold> training;
  for (const fs::path& path : test.train) {
    ABSL_ASSIGN_OR_RETURN(training.emplace_back(), read(path, "training"));
  }
  for (const auto& [code, engine] : test.packs->languages())
    files.push_back({"pack", code, InHex(engine.pack().checksum)});
  // Each gold file has resamples of its own, so that a mean over several has the right spread. They
  // do not depend on how the file was saved.
  std::uint64_t seed = lab.seed;
  for (const GoldItem& item : gold.items) seed = Hash(seed, std::string_view(item.input));
  ABSL_ASSIGN_OR_RETURN(TestSet test_set,
                        TestSet::Create(std::move(gold), training, *test.packs, lab.oracle, seed));
  TestResult result{&test, std::move(test_set), std::move(files)};
  if (lab.oracle) result.oracle = MeasureOracle(result.test_set);
  ABSL_RETURN_IF_ERROR(TrySystems(lab, result));
  if (test.experiments.empty()) return result;
  ABSL_RETURN_IF_ERROR(TryExperiments(training, lab, result));
  return result;
}

}  // namespace wordkin
