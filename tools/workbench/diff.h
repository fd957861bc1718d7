// Which answers an edit of a grammar changes.
#pragma once

#include <string>
#include <vector>

#include "tools/workbench/listed.h"
#include "tools/workbench/project.h"

namespace wordkin {

struct Change {
  std::string input;
  std::string slot;  // Empty for retrieval.
  Answer before;     // Its word is empty where the grammar lacks the slot.
  Answer after;
  std::string_view verdict;  // "fixed" or "broken" by the gold, or empty.
};

// Of the best answers for the gold, the grammars' examples and the words, in that order. The words
// are also tried as bases of each slot that both grammars have, if it takes their part of speech.
std::vector<Change> Compare(const Build& before, const Build& after,
                            std::span<const ListedWord> words, std::span<const Gold> golds);

}  // namespace wordkin
