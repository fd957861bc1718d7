// Words per second through the C++ interface, on one core: `wordkin_bench PACK INPUT`. Each line of
// the input is a word to retrieve, or a base and a slot to derive.
#include <benchmark/benchmark.h>

#include <iostream>
#include <string>
#include <vector>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "hybrid/engine.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/proposals.h"
#include "neural/int8.h"
#include "neural/torch_plugin.h"

namespace wordkin {
namespace {

constexpr size_t kWords = 4096;
// Where the engine starts to decode; most words need no more.
constexpr float kDecodingThreshold = -2;

struct Case {
  std::string name;
  Options options;
  EngineOptions engine = {.threads = 1, .cache = false};
  size_t batch = kWords;
};

// Calls `run`, which does `words` words, once to warm up and then until the time is up.
void Time(benchmark::State& state, size_t words, const auto& run) {
  run();
  while (state.KeepRunning()) run();
  state.counters["words/s"] = {static_cast<double>(words),
                               benchmark::Counter::kIsIterationInvariantRate};
}

void TimeEngine(benchmark::State& state, const Pack& pack, const Case& setting,
                std::span<const Cell> cells) {
  const Engine engine = Engine::Create(pack, setting.engine).value();
  const Task task = TaskOf(cells[0].slot);
  const size_t batch = std::min(setting.batch, cells.size());
  size_t at = 0;
  Time(state, batch, [&] {
    if (at + batch > cells.size() || setting.engine.cache) at = 0;
    benchmark::DoNotOptimize(engine.Run(task, cells.subspan(at, batch), setting.options));
    at += batch;
  });
}

// Scores the engine's answer for each word, or decodes with no help.
void TimeNetwork(benchmark::State& state, const Pack& pack, std::span<const Cell> cells, bool torch,
                 bool scoring) {
  const Model& model = *pack.network;
  const std::unique_ptr<Backend> backend =
      torch ? TorchPlugin::Load().value()->NewBackend(model, {}).value() : NewInt8Backend(model);
  const Engine engine = Engine::Create(pack).value();
  std::vector<Word> words;
  for (const Cell& cell : cells.first(std::min(kWords, cells.size())))
    words.push_back(Word::Parse(cell.base).value());
  std::ranges::sort(words, {}, [](const Word& word) { return word.folded.size(); });
  const size_t size = backend->batch_size();
  std::vector<Query> queries;
  std::vector<ScoreRequest> requests(words.size());
  std::vector<ScoreRequest*> pointers;
  for (const Word& word : words) {
    const Answer answer = engine.Retrieve(ToUtf8(word.letters), {.lemmas = true}).value().at(0);
    std::vector<Letters> parents;
    for (const Parent& parent : answer.parents) parents.push_back(*DecodeUtf8(parent.word));
    requests[queries.size()] = {static_cast<int>(queries.size() % size),
                                scoring ? ToOutput(word, parents) : U"",
                                scoring ? 1 : kDecodingThreshold};
    pointers.push_back(&requests[queries.size()]);
    queries.push_back({word.folded, word.casing});
  }
  Search search(model.architecture.vocabulary, *backend);
  const Constraint allows = IsWellFormed;
  Time(state, words.size(), [&] {
    for (size_t at = 0; at < words.size(); at += size) {
      search.Start(std::span(queries).subspan(at, std::min(size, words.size() - at)));
      search.Run(std::span(pointers).subspan(at, std::min(size, words.size() - at)), allows);
    }
  });
}

absl::Status RunAll(const std::filesystem::path& pack_path, const std::filesystem::path& input) {
  ABSL_ASSIGN_OR_RETURN(const Pack pack, Pack::Open(pack_path));
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(input));
  std::vector<Cell> cells;
  for (const std::string_view line : absl::StrSplit(file.bytes(), '\n', absl::SkipEmpty())) {
    const std::pair<std::string_view, std::string_view> cell = absl::StrSplit(line, '\t');
    cells.push_back({cell.first, cell.second});
  }
  if (cells.empty()) return absl::InvalidArgumentError("the input is empty");
  const Case cases[] = {
      {"hybrid"},
      {.name = "hybrid, one word a call", .batch = 1},
      {"hybrid, no narrow stages", {.narrow = false}},
      {"hybrid, 10 best", {.top = 10}},
      {"hybrid, cached", {}, {.threads = 1, .cache = true}},
      {"fst", {System::kFst}},
      {"neural", {System::kNeural}},
  };
  for (const Case& setting : cases) {
    benchmark::RegisterBenchmark("engine: " + setting.name, [&](benchmark::State& state) {
      TimeEngine(state, pack, setting, cells);
    })->UseRealTime();
  }
  for (const bool scoring : {true, false}) {
    for (const bool torch : {false, true}) {
      benchmark::RegisterBenchmark(absl::StrCat("network: ", scoring ? "scoring" : "decoding",
                                                torch ? ", LibTorch" : ", int8"),
                                   [&, torch, scoring](benchmark::State& state) {
                                     TimeNetwork(state, pack, cells, torch, scoring);
                                   })
          ->UseRealTime();
    }
  }
  benchmark::RunSpecifiedBenchmarks();
  return absl::OkStatus();
}

}  // namespace
}  // namespace wordkin

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  const absl::Status status =
      argc == 3 ? wordkin::RunAll(argv[1], argv[2])
                : absl::InvalidArgumentError(
                      "usage: wordkin_bench PACK INPUT [Google Benchmark's flags]");
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
