// The commands of the `wordkin` program. Each returns its exit status.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/engine.h"

namespace wordkin {

enum Exit : std::uint8_t { kDone = 0, kBadData = 1, kBadUsage = 2 };

enum class Format : std::uint8_t { kTable, kTsv, kJsonl, kJson };

// The flags of all commands.
struct Flags {
  std::string language;
  std::filesystem::path pack;
  EngineOptions engine;
  Options options;
  Format format = Format::kTsv;
  bool header = false;
  std::string slot;
  std::vector<std::string> words;

  std::filesystem::path file;
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  std::filesystem::path lexicon;
  std::filesystem::path data;
  std::filesystem::path checkpoints;
  std::uint64_t seed = 1;
};

Exit RunQueries(Task task, const Engine& engine, const Flags& flags);
Exit RunEval(const Engine& engine, const Flags& flags);
Exit RunGrammarTest(const Flags& flags);
Exit RunPack(const Flags& flags);
Exit RunTrain(const Flags& flags);

// Prints a failed status and returns `exit`; returns kDone for a good one.
Exit Report(const absl::Status& status, Exit exit = kBadData);
// Writes to standard output, at once.
absl::Status Print(std::string_view text);

}  // namespace wordkin
