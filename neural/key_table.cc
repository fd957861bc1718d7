#include "neural/key_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "text/hash.h"

namespace wordkin {
namespace {

// With a table under two fifths full, a try fails less than once in ten.
constexpr int kTries = 20;
constexpr int kMaxEvictions = 500;
constexpr std::uint32_t kFree = UINT32_MAX;

}  // namespace

absl::StatusOr<KeyTable> KeyTable::Create(std::span<const std::uint32_t> keys) {
  KeyTable table;
  table.keys_ = keys;
  table.mask_ = std::bit_ceil(5 * keys.size() / 2 + 16) - 1;
  for (int attempt = 0; attempt < kTries && !keys.empty(); ++attempt) {
    table.factor_ = Hash(attempt) | 1;
    if (table.Fill()) return table;
  }
  return absl::DataLossError("the keys of the features are malformed");
}

bool KeyTable::Fill() {
  places_.assign(mask_ + 1, kFree);
  for (std::uint32_t place = 0; place < keys_.size(); ++place) {
    std::uint32_t homeless = place;
    size_t slot = Slots(keys_[place]).first;
    for (int evictions = 0; (homeless = std::exchange(places_[slot], homeless)) != kFree;
         ++evictions) {
      if (evictions == kMaxEvictions) return false;
      const auto [first, second] = Slots(keys_[homeless]);
      slot = slot == first ? second : first;
    }
  }
  std::ranges::replace(places_, kFree, 0);
  return true;
}

}  // namespace wordkin
