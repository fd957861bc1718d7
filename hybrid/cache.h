// Answers by word type, for text that repeats its words. Safe to share between threads.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "hybrid/answer.h"

namespace wordkin {

class Cache {
 public:
  std::optional<std::vector<Answer>> Find(const std::string& key);
  // A shard that outgrows its share of about 128 MB starts again empty.
  void Insert(const std::string& key, const std::vector<Answer>& answers);

 private:
  struct Shard {
    std::mutex mutex;
    absl::flat_hash_map<std::string, std::vector<Answer>> answers;
    size_t bytes = 0;
  };

  Shard& ShardOf(const std::string& key);

  std::array<Shard, 64> shards_;
};

}  // namespace wordkin
