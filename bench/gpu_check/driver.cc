// Runs the product's LibTorch path for check.py: `driver FOLDER cpu|cuda THREADS`. It reads the
// files that check.py has written there, and prints lines of a name and numbers.
#include <c10/core/StreamGuard.h>

#include <atomic>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iostream>
#include <numeric>
#include <ranges>

#include "neural/search.h"
#include "neural/torch/backend.h"
#include "neural/torch/optimizer.h"
#include "neural/torch/script_loss.h"

namespace wordkin {
namespace {

constexpr int kTrainingSteps = 60;
constexpr int kTrainingBatch = 64;

template <class Item>
std::vector<Item> ReadArray(const std::filesystem::path& path) {
  std::vector<Item> items(std::filesystem::file_size(path) / sizeof(Item));
  std::ifstream(path, std::ios::binary)
      .read(reinterpret_cast<char*>(items.data()), items.size() * sizeof(Item));
  return items;
}

// The file is UTF-32.
std::vector<Letters> ReadLines(const std::filesystem::path& path) {
  const std::vector<char32_t> text = ReadArray<char32_t>(path);
  std::vector<Letters> lines;
  for (const auto line : text | std::views::split(U'\n'))
    lines.emplace_back(line.begin(), line.end());
  return lines;
}

class Driver {
 public:
  Driver(const std::filesystem::path& folder, at::Device device, int threads)
      : device_(device), threads_(threads), architecture_(ReadArchitecture(folder)) {
    const std::vector<float> weights = ReadArray<float>(folder / "weights");
    std::span<const float> rest = weights;
    for (const LayerShape& shape : architecture_.Shapes()) {
      for (const int columns : {shape.columns, 1}) {
        const size_t size = static_cast<size_t>(shape.rows) * columns;
        if (size > rest.size()) throw std::runtime_error("the weights do not fit the architecture");
        const at::Tensor values = ToTensor(rest.first(size));
        parameters_.push_back(parameters_.size() % 2 == 0 ? values.view({shape.rows, columns})
                                                          : values);
        rest = rest.subspan(size);
      }
    }
    const std::vector<Letters> lines = ReadLines(folder / "words");
    for (size_t i = 0; i + 1 < lines.size(); i += 2) {
      examples_.push_back({lines[i], Casing::kCapitalized, Vocabulary::kRetrieve, lines[i + 1]});
    }
  }

  void PrintScripts() const {
    for (const NetworkExample& example : examples_) {
      Script script;
      architecture_.vocabulary.AppendScript(example.folded, example.output, script);
      Print("script", script);
    }
  }

  // Scores each word's output; with a threshold below 0 it also looks for others.
  void Score(const std::string& name, at::ScalarType precision, float threshold) const {
    const auto backend = NewTorchBackend(architecture_, parameters_, device_, precision, kGpuBatch);
    std::vector<float> scores(examples_.size());
    std::vector<Search> searches;
    searches.reserve(threads_);
    for (int i = 0; i < threads_; ++i) searches.emplace_back(architecture_.vocabulary, *backend);
    std::vector<double> rates;
    for (int round = 0; round < 4; ++round) {
      const auto start = std::chrono::steady_clock::now();
      std::atomic<size_t> next = 0;
      std::vector<std::future<void>> workers;
      for (Search& search : searches) {
        workers.push_back(
            std::async(std::launch::async, [&] { Work(search, threshold, next, scores); }));
      }
      for (std::future<void>& worker : workers) worker.get();
      const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
      if (round > 0)
        rates.push_back(static_cast<double>(scores.size()) /
                        seconds.count());  // The first warms up.
    }
    Print(name + "-scores", scores);
    Print(name + "-rates", rates);
  }

  // From random weights.
  void Train() const {
    const c10::StreamGuard stream(ThreadStream(device_));
    Optimizer optimizer(InitializeLayers(architecture_.Shapes(), NewGenerator(at::kCPU, 1)),
                        device_);
    const at::Generator random = NewGenerator(device_, 1);
    std::vector<int> batch(std::min<size_t>(kTrainingBatch, examples_.size()));
    std::iota(batch.begin(), batch.end(), 0);
    std::vector<float> losses;
    for (int step = 0; step < kTrainingSteps; ++step) {
      const at::Tensor mean = ScriptLoss(architecture_, optimizer.parameters(),
                                         {architecture_.vocabulary, examples_, batch}, random);
      mean.backward();
      optimizer.Step(/*learning_rate=*/7e-3, /*weight_decay=*/0);
      losses.push_back(ToSpan(ToHost(mean))[0]);
    }
    Print("losses", losses);
  }

 private:
  // Lines: the letters, then one character for each slot, and one for each hidden unit.
  static Architecture ReadArchitecture(const std::filesystem::path& folder) {
    const std::vector<Letters> lines = ReadLines(folder / "architecture");
    return {Vocabulary(lines.at(0), std::vector<std::string>(lines.at(1).size())),
            static_cast<int>(lines.at(2).size())};
  }

  static void Print(const std::string& name, const auto& numbers) {
    std::cout << name;
    for (const auto number : numbers) std::cout << ' ' << number;
    std::cout << '\n';
  }

  void Work(Search& search, float threshold, std::atomic<size_t>& next,
            std::span<float> scores) const {
    const Constraint anything = [](const Query&, LettersView) { return true; };
    std::vector<ScoreRequest> requests(kGpuBatch);
    for (size_t begin = 0; (begin = next.fetch_add(kGpuBatch)) < scores.size();) {
      std::vector<Query> queries;
      std::vector<ScoreRequest*> batch;
      for (const NetworkExample& example :
           std::span(examples_).subspan(begin, std::min(kGpuBatch, scores.size() - begin))) {
        ScoreRequest& request = *batch.emplace_back(&requests[queries.size()]);
        request.word = static_cast<int>(queries.size());
        request.given = example.output;
        request.threshold = threshold;
        queries.push_back({example.folded, example.casing, example.task});
      }
      search.Start(queries);
      search.Run(batch, anything);
      for (const ScoreRequest* request : batch) scores[begin + request->word] = request->scores[0];
    }
  }

  at::Device device_;
  int threads_;
  Architecture architecture_;
  Parameters parameters_;
  std::vector<NetworkExample> examples_;
};

}  // namespace
}  // namespace wordkin

int main(int argc, char** argv) try {
  if (argc != 4) throw std::runtime_error("usage: driver FOLDER cpu|cuda THREADS");
  const wordkin::Driver driver(argv[1], wordkin::DeviceFor(argv[2] == std::string("cuda")),
                               std::stoi(argv[3]));
  driver.PrintScripts();
  driver.Score("float", at::kFloat, 1);
  driver.Score("half", at::kHalf, 1);
  driver.Score("searching", at::kHalf, -4);
  driver.Train();
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
