// Finds the place of a key, which is a hash already, among many: in two probes and with no branch.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/statusor.h"

namespace wordkin {

// Cuckoo hashing.
class KeyTable {
 public:
  // `keys` is not empty, and must outlive the table.
  static absl::StatusOr<KeyTable> Create(std::span<const std::uint32_t> keys);

  // The key's place if it has one, and otherwise that of some other key.
  std::uint32_t Guess(std::uint32_t key) const {
    const auto [first, second] = Slots(key);
    const std::uint32_t one = places_[first], other = places_[second];
    return other ^ ((one ^ other) & -static_cast<std::uint32_t>(keys_[one] == key));
  }
  std::uint32_t KeyAt(std::uint32_t place) const { return keys_[place]; }

 private:
  std::pair<size_t, size_t> Slots(std::uint32_t key) const {
    return {key & mask_, ((key * factor_) >> 32) & mask_};
  }
  bool Fill();

  std::span<const std::uint32_t> keys_;
  std::vector<std::uint32_t> places_;
  std::uint64_t factor_ = 0;
  size_t mask_ = 0;
};

}  // namespace wordkin
