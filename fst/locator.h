// Finds many words in a lexicon side by side, so that none waits alone for memory.
#pragma once

#include <cstdint>
#include <vector>

#include "fst/lexicon.h"

namespace wordkin {

// What a lexicon knows of one folded word.
struct Location {
  // Of the letters on one side of a position.
  struct Side {
    std::uint32_t longer = 0;  // The number of words that have them at that end, and go on.
    bool is_word = false;
  };

  const Entry* entry = nullptr;
  std::vector<Side> starts;  // The letters before each position.
  std::vector<Side> ends;    // Those from it on.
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
    Location::Side* side = nullptr;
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
