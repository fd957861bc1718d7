// Finds many words in a lexicon side by side, so that none waits alone for memory.
#pragma once

#include <cstdint>
#include <vector>

#include "fst/lexicon.h"

namespace wordkin {

// What a lexicon knows of one folded word.
struct Location {
  const Entry* entry = nullptr;
  // starts[i] is the number of words that start with the letters before position i, and ends[i]
  // the number that end with those from i on. A word does not count for itself.
  std::vector<std::uint32_t> starts;
  std::vector<std::uint32_t> ends;
};

// One thread's.
class Locator {
 public:
  // The word is not empty. Run sets its location. Without `both_ways`, it has no ends.
  void Add(LettersView folded, bool both_ways, Location& location);
  void Run(const Lexicon& lexicon);

 private:
  struct Walk {
    Lexicon::Cursor cursor;
    const char32_t* letter = nullptr;
    std::uint32_t* count = nullptr;
    int left = 0;  // Letters.
    int step = 0;  // 1 or -1.
    size_t word = 0;
  };

  struct Asked {
    LettersView folded;
    Location* location = nullptr;
    bool both_ways = false;
  };

  std::vector<Asked> asked_;
  std::vector<Walk> walks_;
  std::vector<Lexicon::Cursor> reached_;  // Forwards and backwards, for each word.
};

}  // namespace wordkin
