// Any weighted transducer over named symbols, as its source gives it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "fst/transducer.h"

namespace wordkin {

// The toolkits disagree on a few details, which docs/lookup.md lists.
enum class Dialect : std::uint8_t { kFoma, kHfst };

// Beside kEpsilon, a label is one of these, or kFirstSymbol plus an index into the symbols.
inline constexpr Label kUnknown = 3;        // Any symbol that the net does not name.
inline constexpr Label kIdentity = kOther;  // The same, copied.
inline constexpr Label kFirstSymbol = 5;
inline constexpr Label kFinal = kFirstTag;  // On both tapes of the arc that ends each path.

inline constexpr size_t kMaxSymbols = 1'000'000;

// State 0 is the start, and each path ends in kEnd.
struct Net {
  static constexpr std::uint32_t kEnd = 1;

  // A state's number for the toolkits, which have no kEnd.
  static std::uint32_t WithoutEnd(std::uint32_t state) { return state == 0 ? 0 : state - kEnd; }

  Label LabelOf(std::string_view symbol) {
    const auto [label, added] = labels.try_emplace(symbol, kFirstSymbol + symbols.size());
    if (added) symbols.emplace_back(symbol);
    return label->second;
  }

  void SetFinal(std::uint32_t state, float weight) {
    edges.push_back({state, {kFinal, kFinal, kEnd, weight}});
  }

  Dialect dialect = Dialect::kHfst;
  std::vector<std::string> symbols;  // Distinct, and not empty.
  absl::flat_hash_map<std::string, Label> labels;
  std::vector<Transducer::Edge> edges;
};

}  // namespace wordkin
