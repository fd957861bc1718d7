// Words per second through the C++ interface, on one core. `wordkin_bench BUILD` reads its inputs
// from BUILD/bench, where bench/run has put them.
#include <benchmark/benchmark.h>

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hybrid/engine.h"
#include "text/file.h"

namespace wordkin {
namespace {

struct Case {
  std::string name;
  Options options;
  EngineOptions engine = {.threads = 1, .cache = false};
  size_t batch = 4096;
};

std::vector<Case> Cases() {
  return {
      {"hybrid"},
      {"fst", {System::kFst}},
      {"neural", {System::kNeural}},
      {"hybrid-torch", {}, {EngineOptions::Backend::kTorch, 1, false}},
      {"neural-torch", {System::kNeural}, {EngineOptions::Backend::kTorch, 1, false}},
      {"hybrid-top10", {.top = 10}},
      {.name = "hybrid-one-by-one", .batch = 1},
      {"hybrid-cached", {}, {.threads = 1, .cache = true}},
  };
}

void Measure(benchmark::State& state, const std::filesystem::path& pack, Task task,
             const Case& setting, const std::vector<Cell>& cells) {
  const absl::StatusOr<Engine> engine = Engine::Open(pack, setting.engine);
  if (!engine.ok()) return state.SkipWithError(std::string(engine.status().message()));
  size_t at = 0;
  const auto run = [&] {
    if (at + setting.batch > cells.size() || setting.engine.cache) at = 0;
    benchmark::DoNotOptimize(
        engine->Run(task, std::span(cells).subspan(at, setting.batch), setting.options));
    at += setting.batch;
  };
  run();
  while (state.KeepRunning()) run();
  state.counters["words/s"] = {static_cast<double>(setting.batch),
                               benchmark::Counter::kIsIterationInvariantRate};
}

absl::Status Register(const std::filesystem::path& build, const std::string& language, Task task) {
  const std::string name = absl::StrCat(kTaskNames[Index(task)], "-", language);
  ABSL_ASSIGN_OR_RETURN(const MappedFile file, MappedFile::Open(build / "bench" / (name + ".txt")));
  std::vector<Cell> cells;
  for (const std::string_view line : absl::StrSplit(file.bytes(), '\n', absl::SkipEmpty())) {
    const std::pair<std::string_view, std::string_view> cell = absl::StrSplit(line, '\t');
    cells.push_back({cell.first, cell.second});
  }
  const std::filesystem::path pack = build / "packs" / (language + ".pack");
  for (const Case& setting : Cases()) {
    // The cells point into `file`.
    benchmark::RegisterBenchmark(
        name + "/" + setting.name,
        [=, file = file](benchmark::State& state) { Measure(state, pack, task, setting, cells); })
        ->UseRealTime()
        ->Unit(benchmark::kMillisecond);
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace wordkin

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 2) {
    std::cerr << "usage: wordkin_bench BUILD [Google Benchmark's flags]\n";
    return 2;
  }
  for (const auto& pack :
       std::filesystem::directory_iterator(std::filesystem::path(argv[1]) / "packs")) {
    for (const wordkin::Task task : {wordkin::Task::kRetrieve, wordkin::Task::kDerive}) {
      if (const absl::Status status = wordkin::Register(argv[1], pack.path().stem(), task);
          !status.ok()) {
        std::cerr << status.message() << "\n";
        return 1;
      }
    }
  }
  benchmark::RunSpecifiedBenchmarks();
}
