// Families: the words that gold answers link through their rightmost parents.
#pragma once

#include <cstdint>
#include <map>

#include "text/letters.h"
#include "tools/gold/gold.h"

namespace wordkin {

// Words are folded.
class GoldFamilies {
 public:
  void Link(const Letters& word, const Letters& relative);
  void Add(const Gold& gold);

  // The same for the words of one family, and for no others but by chance.
  std::uint64_t Family(const Letters& word);
  std::uint64_t Family(const GoldItem& item);

 private:
  Letters Root(Letters word);

  std::map<Letters, Letters> links_;
};

}  // namespace wordkin
