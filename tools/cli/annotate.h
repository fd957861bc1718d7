// `annotate`, `stats` and `parent`: the commands that read corpora.
#pragma once

#include <vector>

#include "corpus/format.h"
#include "tools/cli/engines.h"

namespace wordkin {

struct CorpusArguments : EngineArguments {
  std::vector<std::filesystem::path> files;
  std::filesystem::path output;
  FormatOptions format;
  bool keep_going = false;
};

struct StatsArguments : CorpusArguments {
  bool by_family = false;  // The table to print.
  size_t families = 100;
  std::filesystem::path page;
};

struct ParentArguments : CorpusArguments {
  bool interactive = false;
};

Exit RunAnnotate(const Polyglot& polyglot, const CorpusArguments& args);
Exit RunStats(const Polyglot& polyglot, const StatsArguments& args);
Exit RunParent(const Polyglot& polyglot, const ParentArguments& args);

}  // namespace wordkin
