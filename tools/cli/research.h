// The commands for experiments: `eval`, `split` and `baseline`.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/cli/engines.h"
#include "tools/eval/study.h"

namespace wordkin {

struct EvalArguments : EngineArguments {
  std::filesystem::path file;
  std::vector<std::string> systems;  // Each a name in kSystemNames, a file, or NAME=FILE.
  bool json = false;
  std::filesystem::path errors;
  bool coverage = false;
  bool gaps = false;
  std::vector<std::filesystem::path> train;
  std::filesystem::path report;
  Experiments experiments;
  std::uint64_t seed = 1;
};

struct SplitArguments {
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  double dev = 0.1;
  double test = 0.2;
  std::uint64_t seed = 1;
};

struct BaselineArguments {
  BaselineOptions options;
  std::vector<std::string> gold;  // Each FILE or LANG=FILE.
  std::string language;
  std::filesystem::path output;
  Device device = Device::kAuto;
};

Exit RunEval(const EvalArguments& given);
Exit RunSplit(const SplitArguments& args);
Exit RunBaseline(const BaselineArguments& args);

}  // namespace wordkin
