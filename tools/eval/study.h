// A comparison of systems on gold files: what to run, and what came of it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/eval/baselines/baseline.h"
#include "tools/eval/figures.h"

namespace wordkin {

// What is trained for a test, on its training files alone.
struct Experiments {
  bool empty() const { return curve.empty() && !ablations; }

  std::filesystem::path source;     // The folder of a pack's manifest.
  std::filesystem::path lexicon;    // In place of the manifest's.
  std::vector<int> curve;           // Numbers of examples. All of them follow.
  std::vector<Baseline> baselines;  // On the curve, beside the three systems of the pack.
  bool ablations = false;
};

struct TestPlan {
  std::string name;
  std::string group;  // The tests of one share their tables.
  std::string note;
  std::filesystem::path gold;
  std::optional<WordClass> only;  // Keeps the items with a row of this class.
  std::vector<std::filesystem::path> train;
  std::optional<Polyglot> packs;
  // Each is one of kSystemNames, a file for OpenExternalSystem, or NAME=FILE. Files of one name are
  // runs of one system, and are averaged. The first system is compared with each other.
  std::vector<std::string> systems;
  Options options;
  Experiments experiments;
};

struct Study {
  // Opens its packs, which are in `packs` unless a test names another folder.
  static absl::StatusOr<Study> Read(const std::filesystem::path& path,
                                    const std::filesystem::path& packs,
                                    const EngineOptions& options);

  std::string title = "Evaluation";
  std::string note;
  std::vector<TestPlan> tests;
};

struct FileRecord {
  std::string role;
  std::string path;
  std::string checksum;
  std::string details;
};

struct SystemResult {
  std::string name;
  Figures figures;                    // The means of its runs.
  std::vector<double> accuracies;     // By run.
  std::vector<double> right;          // By item: the share of runs.
  std::vector<Judgement> judgements;  // Of its first run.
};

// Of a system against the first one.
struct Comparison {
  std::string system;
  Series lead;    // The first one's, in accuracy.
  Series errors;  // The first one's, as a share of this one's.
  double p = 1;   // With Holm's correction for the test's other comparisons.
};

struct CurvePoint {
  std::string system;
  size_t examples = 0;
  Series accuracy;
};

struct TestResult {
  const TestPlan* test = nullptr;
  TestSet test_set;
  std::vector<FileRecord> files;
  Figures oracle;  // May be empty.
  std::vector<SystemResult> systems;
  std::vector<Comparison> comparisons;
  std::vector<CurvePoint> curve;
  std::vector<SystemResult> ablations;  // The whole system first.
  std::vector<Comparison> ablation_comparisons;
};

struct LabOptions {
  std::uint64_t seed = 1;
  bool oracle = true;
  bool timed = true;
  int threads = 0;             // For training.
  std::filesystem::path work;  // Keeps what experiments train, so that no later run repeats it.
  std::function<void(std::string_view)> progress = [](std::string_view) {};
};

// The result points to the test.
absl::StatusOr<TestResult> RunTest(const TestPlan& test, const LabOptions& options);

// The two halves of NAME=FILE; or `otherwise`, and all of it.
std::pair<std::string, std::filesystem::path> SplitName(const std::string& argument,
                                                        const std::string& otherwise);

}  // namespace wordkin
