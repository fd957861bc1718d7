// The one cache of answers. It holds them in the form that its owner hands on: the lines of
// `retrieve`, the annotations of a corpus, or packed for the callers of an Engine.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wordkin {

// Safe to share between threads. Finding a text takes no lock.
class AnswerCache {
 public:
  class Batch;

  // Room for about three million words. Past that, those that were not used for longest go.
  static constexpr size_t kUsualBytes = size_t{256} << 20;

  explicit AnswerCache(size_t bytes = kUsualBytes) : table_bytes_(bytes / 2) {}

 private:
  class Table;

  // What is found in the old table is copied to the young one. Either may be null.
  struct Tables {
    std::shared_ptr<Table> young;
    std::shared_ptr<const Table> old;
  };

  Tables Share();
  // The caller holds `writing_`.
  void Insert(std::uint64_t hash, std::string_view key, std::string_view text);

  size_t table_bytes_;
  std::mutex writing_;
  std::mutex sharing_;  // To change `tables_`, a thread holds both.
  Tables tables_;
};

// One thread's questions: it adds them all, sets the texts of those that are missing, commits, and
// then reads the texts, which last as long as the batch.
class AnswerCache::Batch {
 public:
  // With a null cache, it only answers each key once.
  explicit Batch(AnswerCache* cache, size_t expected = 0);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  // The key is the pieces together. Items are numbered from 0.
  void Add(std::initializer_list<std::string_view> pieces);
  // The first item of each key that the cache lacks.
  std::span<const std::uint32_t> FindMissing();
  // A text that is far too long for a word is not remembered.
  void Set(size_t missing, std::string_view text);
  void Commit();

  // None if it was missing, and was not set.
  std::optional<std::string_view> TextOf(size_t item) const {
    const std::string_view text = items_[items_[item].source].text;
    return text.data() == nullptr ? std::nullopt : std::optional(text);
  }
  // Which of the missing items has this one's key, or SIZE_MAX.
  size_t MissingFor(size_t item) const;

 private:
  struct Item {
    std::uint64_t hash = 0;
    std::uint32_t key_end = 0;
    std::uint32_t source = 0;  // The item that has its text.
    std::string_view text;
  };

  struct Fresh {
    std::uint32_t item = 0;
    size_t end = 0;  // In `texts_`.
  };

  std::string_view KeyOf(size_t item) const;

  AnswerCache* cache_;
  Tables tables_;
  std::string keys_;
  size_t keys_size_ = 0;
  std::vector<Item> items_;
  std::vector<std::uint32_t> missing_;
  std::vector<std::uint32_t> unsaved_;  // Their texts are not in the young table.
  std::vector<Fresh> fresh_;
  std::string texts_;
};

}  // namespace wordkin
