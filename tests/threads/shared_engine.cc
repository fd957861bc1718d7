// Asks one engine from 16 threads, word by word and in batches: `wordkin_threads PACK WORDS`. Fails
// unless all get the same answers.
#include <algorithm>
#include <fstream>
#include <thread>

#include "hybrid/engine.h"

int main(int argc, char** argv) {
  constexpr size_t kWords = 600;
  const auto engine = argc == 3 ? wordkin::Engine::Open(argv[1]) : absl::UnknownError("");
  if (!engine.ok()) return 2;
  std::vector<std::string> lines;
  std::ifstream file(argv[2]);
  while (lines.size() < kWords && std::getline(file, lines.emplace_back())) {
  }
  const std::vector<std::string_view> words(lines.begin(), lines.end());
  std::vector<std::vector<wordkin::Answers>> answers(16);
  std::vector<std::thread> threads;
  for (size_t number = 0; number < answers.size(); ++number) {
    threads.emplace_back([&, number] {
      if (number % 2 == 0) answers[number] = engine->Retrieve(words);
      while (answers[number].size() < words.size()) {
        answers[number].push_back(engine->Retrieve(words[answers[number].size()]));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  return std::ranges::count(answers, answers[0]) == std::ssize(answers) ? 0 : 1;
}
