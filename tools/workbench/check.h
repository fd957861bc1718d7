// Looks for what is legal in a grammar but hardly meant. docs/workbench.md lists the findings.
#pragma once

#include <string>
#include <vector>

#include "tools/workbench/listed.h"
#include "tools/workbench/project.h"

namespace wordkin {

// Each finding starts with file:line:column. `words` are those to try the rules on. Generated rules
// are left alone.
absl::StatusOr<std::vector<std::string>> CheckGrammar(const Build& build,
                                                      std::span<const ListedWord> words,
                                                      std::span<const Gold> golds);

}  // namespace wordkin
