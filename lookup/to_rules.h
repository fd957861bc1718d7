// Turns another toolkit's analyser into grammar text, so that it can serve in a pack.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "lookup/net.h"

namespace wordkin {

struct ImportOptions {
  std::string name = "imported";
  // The symbols that stand between two parents.
  std::vector<std::string> separators = {"#", "+", "&"};
  // Otherwise the word is the tape with fewer tags and separators or, failing that, the input.
  bool inverse = false;
  std::string slot;  // For the rules with one parent. May be empty.
};

// Writes one rule for each sequence of tags that follows the last parent, and each number of
// parents. Flag diacritics are worked out, and letters are put in lower case. It tells the user
// of the paths that it leaves out.
absl::StatusOr<std::string> NetAsRules(const Net& net, const ImportOptions& options);

}  // namespace wordkin
