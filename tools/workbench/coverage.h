// How much of a word list the rules explain, and what they leave.
#pragma once

#include <string>
#include <vector>

#include "tools/gold/tally.h"
#include "tools/workbench/listed.h"
#include "tools/workbench/project.h"

namespace wordkin {

// A word is explained if a rule takes it back to listed words, or gold calls it unmotivated.
struct ListCoverage {
  struct Ending {
    std::string letters;
    int words = 0;
    std::string example;
  };

  Tally words;
  double by_frequency = 0;
  std::vector<ListedWord> unexplained;  // The most frequent first.
  std::vector<Ending> endings;          // That the most unexplained words have.
  Tally gold;                           // The rows with parents that a rule makes.
};

// Takes the words of at least `shortest` letters, the most frequent first, and lists `top` of each
// kind.
absl::StatusOr<ListCoverage> MeasureListCoverage(const Build& build,
                                                 std::span<const ListedWord> words,
                                                 std::span<const Gold> golds, size_t shortest,
                                                 size_t top);

}  // namespace wordkin
