// Text by key, for the millions of types of a corpus. Safe to share between threads.
#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace wordkin {

class TypeCache {
 public:
  // Room for about three million types. Past that, those that were not used for longest go.
  static constexpr size_t kUsualBytes = size_t{256} << 20;

  explicit TypeCache(size_t bytes = kUsualBytes) : generation_bytes_(bytes / kShards / 2) {}

  // Appends the value to `out`, if there is one.
  bool Find(std::string_view key, std::string& out);
  // Leaves out what is far too long for a word.
  void Insert(std::string_view key, std::string_view value);

 private:
  static constexpr size_t kShards = 128;

  // A hash table with linear probing, over records that lie one after another.
  class Generation {
   public:
    bool Find(std::uint32_t hash, std::string_view key, std::string& out) const;
    void Insert(std::uint32_t hash, std::string_view key, std::string_view value);
    size_t bytes() const { return records_.size() + slots_.size() * sizeof(Slot); }
    bool empty() const { return count_ == 0; }
    // Makes room for this many bytes.
    void Clear(size_t bytes);

   private:
    struct Slot {
      std::uint32_t hash = 0;
      std::uint32_t end = 0;  // Of its record, which is key, value and their two sizes. 0 if free.
    };

    void Place(Slot slot);

    std::vector<Slot> slots_ = std::vector<Slot>(16);
    size_t count_ = 0;
    std::string records_;
  };

  // What is found in the old generation is copied to the young one.
  struct alignas(64) Shard {
    std::mutex mutex;
    Generation young;
    Generation old;
  };

  void Insert(Shard& shard, std::uint32_t hash, std::string_view key, std::string_view value) const;

  size_t generation_bytes_;
  std::array<Shard, kShards> shards_;
};

}  // namespace wordkin
