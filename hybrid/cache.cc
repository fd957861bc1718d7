#include "hybrid/cache.h"

#include <functional>

namespace wordkin {
namespace {

constexpr size_t kShardBytes = size_t{2} << 20;

}  // namespace

Cache::Shard& Cache::ShardOf(const std::string& key) {
  return shards_[std::hash<std::string>()(key) % shards_.size()];
}

std::optional<std::vector<Answer>> Cache::Find(const std::string& key) {
  Shard& shard = ShardOf(key);
  const std::scoped_lock lock(shard.mutex);
  const auto found = shard.answers.find(key);
  if (found == shard.answers.end()) return std::nullopt;
  return found->second;
}

void Cache::Insert(const std::string& key, const std::vector<Answer>& answers) {
  const size_t bytes = (answers.size() + 1) * (sizeof(Answer) + sizeof(Parent) + 2 * key.size());
  Shard& shard = ShardOf(key);
  const std::scoped_lock lock(shard.mutex);
  if (shard.bytes + bytes > kShardBytes) {
    shard.answers.clear();
    shard.bytes = 0;
  }
  if (shard.answers.try_emplace(key, answers).second) shard.bytes += bytes;
}

}  // namespace wordkin
