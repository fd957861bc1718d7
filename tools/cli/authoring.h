// The commands for those who make packs: `new`, `train`, `pack`, `explain` and `studio`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/cli/engines.h"

namespace wordkin {

struct ExplainArguments : EngineArguments {
  std::string word;
  std::string slot;
  std::string expected;
  int candidates = INT32_MAX;
  bool json = false;
};

struct NewArguments {
  std::string language;
  std::filesystem::path folder;
  std::filesystem::path words;
  std::vector<std::filesystem::path> pairs;
};

// A folder that holds pack.toml, and a word list in place of the one that it names.
struct FolderArguments {
  std::filesystem::path folder;
  std::filesystem::path lexicon;
};

struct StudioArguments : FolderArguments {
  std::filesystem::path data;
  int port = 0;
};

struct TrainArguments : FolderArguments {
  std::vector<std::filesystem::path> gold;
  std::filesystem::path data;
  std::filesystem::path checkpoints;
  std::uint64_t seed = 1;
  int threads = 0;
  Device device = Device::kAuto;
};

struct PackArguments : FolderArguments {
  std::filesystem::path output;
};

Exit RunExplain(const Polyglot& polyglot, const ExplainArguments& args);
Exit RunNew(const NewArguments& args);
Exit RunStudio(const StudioArguments& args);
Exit RunTrain(const TrainArguments& args);
Exit RunPack(const PackArguments& args);

}  // namespace wordkin
