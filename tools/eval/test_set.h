// A gold file under test, with all that is known of its items before any system answers.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "fst/lexicon.h"
#include "tools/eval/bootstrap.h"
#include "tools/gold/coverage.h"
#include "tools/gold/gold_families.h"

namespace wordkin {

// Test items that training data may give away.
struct Overlap {
  Tally inputs;    // It has the same input.
  Tally answers;   // It has one of the item's rows, in either task.
  Tally families;  // It has a word of the same family.
};

// A way to divide the items.
struct Breakdown {
  std::string name;
  std::vector<std::string> groups;  // In the order in which to show them.
  std::vector<int> members;         // Each item's group.
};

struct TestSet {
  // Rules and lexicon are those of `packs`. With `oracle`, the reach includes proposals.
  static absl::StatusOr<TestSet> Create(Gold gold, std::span<const Gold> training,
                                        const Polyglot& packs, bool oracle, std::uint64_t seed);

  Gold gold;
  mutable GoldFamilies gold_families;  // Of the gold and the training data.
  // The folded parents that they give each folded word.
  std::map<Letters, std::set<Letters>> parents;
  Bootstrap bootstrap;
  std::vector<const Lexicon*> lexicons;  // By item.
  std::vector<Reach> reach;
  std::vector<Breakdown> breakdowns;
  std::optional<Overlap> overlap;  // None without training data.
};

}  // namespace wordkin
