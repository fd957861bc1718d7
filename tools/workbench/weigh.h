// Learns the weights of written rules from gold.
#pragma once

#include <string>

#include "tools/gold/tally.h"
#include "tools/workbench/project.h"

namespace wordkin {

struct Weighing {
  std::string text;  // The written grammar, with nothing else changed.
  int changed = 0;   // Rules.
  // How many gold inputs rules and lexicon get right.
  Tally before;
  Tally after;
};

// Makes the right answers as likely as it can, while each weight is drawn towards its old value.
// In a trained pack, each word is judged by rules and combiners that have not seen it.
absl::StatusOr<Weighing> Weigh(const Project& project, std::span<const Gold> golds);

}  // namespace wordkin
