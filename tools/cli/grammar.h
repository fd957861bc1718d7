// The commands under `grammar`.
#pragma once

#include <string>
#include <vector>

#include "lookup/to_rules.h"
#include "tools/cli/lookup.h"
#include "tools/cli/rows.h"
#include "tools/workbench/project.h"

namespace wordkin {

// For the commands that try a grammar on many words.
struct TrialArguments : ProjectPaths {
  std::filesystem::path words;  // Without them, those of the lexicon.
};

struct CoverageArguments : TrialArguments {
  size_t top = 20;
  size_t shortest = 1;
};

struct DiffArguments : TrialArguments {
  RowStyle style;
};

struct InduceArguments : ProjectPaths {
  size_t fewest = 2;
  std::filesystem::path output;
};

struct WeighArguments : ProjectPaths {
  bool in_place = false;
  std::filesystem::path output;
};

enum class Toolkit : std::uint8_t { kHfst, kFoma, kOpenFst, kFar };

struct ExportArguments : ProjectPaths {
  Toolkit format = Toolkit::kHfst;
  std::string slot;
  std::filesystem::path output;
};

struct ImportArguments : TransducerArguments {
  ImportOptions options;
  std::filesystem::path pack;
  std::filesystem::path output;
};

Exit RunGrammarTest(const ProjectPaths& args);
Exit RunGrammarCheck(const TrialArguments& args);
Exit RunGrammarCore(const ProjectPaths& args);
Exit RunGrammarCoverage(const CoverageArguments& args);
Exit RunGrammarDiff(const DiffArguments& args);
Exit RunGrammarInduce(const InduceArguments& args);
Exit RunGrammarWeigh(const WeighArguments& args);
Exit RunGrammarExport(const ExportArguments& args);
Exit RunGrammarImport(const ImportArguments& args);

}  // namespace wordkin
