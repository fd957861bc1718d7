// Hands out memory that stays until Reset, and keeps its blocks for the next batch.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "hwy/aligned_allocator.h"

namespace wordkin {

class Arena {
 public:
  // On a cache line of its own, and not initialised.
  template <class T>
  std::span<T> Allocate(size_t count) {
    const size_t size = hwy::RoundUpTo(count * sizeof(T), kCacheLine);
    for (; block_ < blocks_.size() && used_ + size > blocks_[block_].size; ++block_) used_ = 0;
    if (block_ == blocks_.size()) {
      const size_t block_size = std::max(size, kBlockSize);
      blocks_.push_back({hwy::AllocateAligned<std::uint8_t>(block_size), block_size});
    }
    return {reinterpret_cast<T*>(blocks_[block_].bytes.get() + std::exchange(used_, used_ + size)),
            count};
  }

  void Reset() { block_ = used_ = 0; }

 private:
  static constexpr size_t kCacheLine = 64;
  static constexpr size_t kBlockSize = size_t{2} << 20;

  struct Block {
    hwy::AlignedFreeUniquePtr<std::uint8_t[]> bytes;
    size_t size;
  };

  std::vector<Block> blocks_;
  size_t block_ = 0;
  size_t used_ = 0;
};

}  // namespace wordkin
