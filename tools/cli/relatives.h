// `paradigm`, `tree`, `family` and `network`. Each takes words as they come, and goes on from their
// dictionary forms. Empty lines are skipped.
#pragma once

#include "tools/cli/queries.h"

namespace wordkin {

enum class Drawing : std::uint8_t { kText, kJson, kDot, kSvg };

struct TreeArguments : EngineArguments {
  Drawing drawing = Drawing::kText;
  std::vector<std::string> words;
};

struct NetworkArguments : EngineArguments {
  std::filesystem::path file;
  std::filesystem::path output;
  bool whole_core = false;
};

Exit RunParadigm(const Polyglot& polyglot, const RowArguments& args);
Exit RunTree(const Polyglot& polyglot, const TreeArguments& args);
Exit RunFamily(const Polyglot& polyglot, const RowArguments& args);
Exit RunNetwork(const Polyglot& polyglot, const NetworkArguments& args);

}  // namespace wordkin
