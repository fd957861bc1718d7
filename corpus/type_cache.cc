#include "corpus/type_cache.h"

#include <cstring>
#include <utility>

#include "absl/hash/hash.h"

namespace wordkin {
namespace {

using Sizes = std::array<std::uint16_t, 2>;

constexpr size_t kMaxRecord = 4096;

}  // namespace

bool TypeCache::Generation::Find(std::uint32_t hash, std::string_view key, std::string& out) const {
  const size_t mask = slots_.size() - 1;
  for (size_t at = hash & mask; slots_[at].end != 0; at = (at + 1) & mask) {
    if (slots_[at].hash != hash) continue;
    Sizes sizes;
    const char* end = &records_[slots_[at].end - sizeof(sizes)];
    std::memcpy(sizes.data(), end, sizeof(sizes));
    if (std::string_view(end - sizes[1] - sizes[0], sizes[0]) != key) continue;
    out.append(end - sizes[1], sizes[1]);
    return true;
  }
  return false;
}

void TypeCache::Generation::Place(Slot slot) {
  const size_t mask = slots_.size() - 1;
  size_t at = slot.hash & mask;
  while (slots_[at].end != 0) at = (at + 1) & mask;
  slots_[at] = slot;
}

void TypeCache::Generation::Insert(std::uint32_t hash, std::string_view key,
                                   std::string_view value) {
  if (4 * ++count_ > 3 * slots_.size()) {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (slot.end != 0) Place(slot);
    }
  }
  const Sizes sizes = {static_cast<std::uint16_t>(key.size()),
                       static_cast<std::uint16_t>(value.size())};
  records_.append(key).append(value).append(reinterpret_cast<const char*>(sizes.data()),
                                            sizeof(sizes));
  Place({hash, static_cast<std::uint32_t>(records_.size())});
}

void TypeCache::Generation::Clear(size_t bytes) {
  slots_.assign(16, {});
  count_ = 0;
  records_.clear();
  records_.reserve(bytes + kMaxRecord + sizeof(Sizes));  // Only what is written takes memory.
}

bool TypeCache::Find(std::string_view key, std::string& out) {
  const size_t hash = absl::HashOf(key);
  Shard& shard = shards_[hash % kShards];
  const std::scoped_lock lock(shard.mutex);
  if (shard.young.Find(hash >> 32, key, out)) return true;
  const size_t begin = out.size();
  if (!shard.old.Find(hash >> 32, key, out)) return false;
  Insert(shard, hash >> 32, key, std::string_view(out).substr(begin));
  return true;
}

void TypeCache::Insert(std::string_view key, std::string_view value) {
  if (key.size() + value.size() > kMaxRecord) return;
  const size_t hash = absl::HashOf(key);
  Shard& shard = shards_[hash % kShards];
  const std::scoped_lock lock(shard.mutex);
  Insert(shard, hash >> 32, key, value);
}

void TypeCache::Insert(Shard& shard, std::uint32_t hash, std::string_view key,
                       std::string_view value) const {
  if (shard.young.bytes() >= generation_bytes_ || shard.young.empty()) {
    std::swap(shard.young, shard.old);
    shard.young.Clear(generation_bytes_);
  }
  shard.young.Insert(hash, key, value);
}

}  // namespace wordkin
