// Reads the rows of a file of known words, as people type it or as `retrieve` prints it.
// docs/usage.md describes it.
#pragma once

#include <filesystem>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "fst/pos.h"
#include "text/word.h"

namespace wordkin {

struct KnownRow {
  Word word;
  std::vector<Letters> parents;  // None if the row only adds the word.
  bool forbids = false;          // These parents are wrong.
  bool called_unmotivated = false;
  PosSet pos = 0;
  int line = 0;
};

// Errors, those of `visit` too, name the file and the line.
absl::Status ReadKnownFile(const std::filesystem::path& path,
                           absl::FunctionRef<absl::Status(const KnownRow&)> visit);

}  // namespace wordkin
