// Flag diacritics, such as @P.CASE.NOM@: arcs that read nothing, and set or test a feature.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "lookup/net.h"

namespace wordkin {

bool IsFlag(std::string_view symbol);

// The features along one path.
class Diacritics {
 public:
  Diacritics(std::span<const std::string_view> symbols, Dialect dialect);

  // Says whether the path may take the flag that is this symbol.
  bool Apply(size_t symbol);

  // The number of changes so far, to which Undo goes back.
  std::uint32_t changes() const { return undo_.size(); }
  void Undo(std::uint32_t changes) {
    for (; undo_.size() > changes; undo_.pop_back()) Store(undo_.back().first, undo_.back().second);
  }

  const std::vector<int>& values() const { return values_; }
  // Goes to other values() of the same symbols, with nothing to undo.
  void Reset(std::span<const int> values) {
    undo_.clear();
    for (int feature = 0; const int value : values) Store(feature++, value);
  }

  // Of all features' values.
  std::uint64_t hash() const { return hash_; }

 private:
  struct Flag {
    char operation = 0;
    int feature = 0;
    int value = 0;  // From 1, or 0 for none. For E, the other feature.
  };

  bool Set(int feature, int value);
  void Store(int feature, int value);

  Dialect dialect_;
  std::vector<Flag> flags_;  // By symbol.
  std::vector<int> values_;  // By feature: a value, minus a value for "any other", or 0.
  std::vector<std::pair<int, int>> undo_;
  std::uint64_t hash_ = 0;
};

}  // namespace wordkin
