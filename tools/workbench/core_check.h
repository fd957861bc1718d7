// Checks a core against itself and against the grammar. docs/core.md lists the findings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hybrid/core/core_file.h"
#include "tools/gold/tally.h"
#include "tools/workbench/project.h"

namespace wordkin {

struct CoreReport {
  std::vector<std::string> findings;  // Each starts with file:line.
  Tally regular;                      // Among the entries that have parents.
};

// `source` names the file.
CoreReport CheckCore(const CoreFile& core, std::string_view source, const Build& build);

}  // namespace wordkin
