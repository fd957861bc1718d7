#include "hybrid/answer_cache.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "absl/container/flat_hash_map.h"
#include "absl/hash/hash.h"

namespace wordkin {
namespace {

using Sizes = std::array<std::uint16_t, 2>;

constexpr size_t kMaxRecord = size_t{1} << 15;
constexpr size_t kFirstSlots = 256;
// How many items ahead a search asks for its record.
constexpr size_t kLookahead = 8;

}  // namespace

// A hash table with linear probing, over records that lie one after another and never move. One
// thread may add while others find.
class AnswerCache::Table {
 public:
  // Only what is written takes memory.
  explicit Table(size_t bytes)
      : slots_(kFirstSlots),
        records_(std::make_unique_for_overwrite<char[]>(bytes + 2 * kMaxRecord)) {}

  // With more slots, over the same records.
  Table(const Table& other, size_t slots)
      : slots_(slots), records_(other.records_), count_(other.count_), size_(other.size_) {
    for (const auto& each : other.slots_) {
      if (const std::uint64_t slot = each.load(std::memory_order_relaxed); slot != 0) Place(slot);
    }
  }

  size_t slots() const { return slots_.size(); }
  bool crowded() const { return 8 * count_ >= 5 * slots_.size(); }
  size_t bytes() const { return size_ + slots_.size() * sizeof(std::uint64_t); }

  void PrefetchSlot(std::uint64_t hash) const { __builtin_prefetch(&slots_[Home(hash)]); }
  void PrefetchRecord(std::uint64_t hash) const {
    const char* record = RecordOf(slots_[Home(hash)].load(std::memory_order_relaxed));
    __builtin_prefetch(record);
    __builtin_prefetch(record + 64);
  }

  // A view of null if there is none.
  std::string_view Find(std::uint64_t hash, std::string_view key) const {
    for (size_t at = Home(hash);; at = Next(at)) {
      const std::uint64_t slot = slots_[at].load(std::memory_order_acquire);
      if (slot == 0) return {};
      if ((slot ^ hash) >> 32 != 0) continue;
      Sizes sizes;
      std::memcpy(sizes.data(), RecordOf(slot), sizeof(sizes));
      const std::string_view stored(RecordOf(slot) + sizeof(sizes), sizes[0]);
      if (stored == key) return {stored.end(), sizes[1]};
    }
  }

  void Add(std::uint64_t hash, std::string_view key, std::string_view text) {
    const Sizes sizes = {static_cast<std::uint16_t>(key.size()),
                         static_cast<std::uint16_t>(text.size())};
    char* record = records_.get() + size_;
    std::memcpy(record, sizes.data(), sizeof(sizes));
    std::ranges::copy(text, std::ranges::copy(key, record + sizeof(sizes)).out);
    Place(hash >> 32 << 32 | size_);
    size_ += sizeof(sizes) + key.size() + text.size();
    ++count_;
  }

 private:
  // A slot is 0, or the upper half of a hash and the place of a record: two sizes, key and text.
  size_t Home(std::uint64_t hash) const { return (hash >> 32) & (slots_.size() - 1); }
  size_t Next(size_t at) const { return (at + 1) & (slots_.size() - 1); }
  const char* RecordOf(std::uint64_t slot) const {
    return records_.get() + static_cast<std::uint32_t>(slot);
  }

  void Place(std::uint64_t slot) {
    size_t at = Home(slot);
    while (slots_[at].load(std::memory_order_relaxed) != 0) at = Next(at);
    slots_[at].store(slot, std::memory_order_release);
  }

  std::vector<std::atomic<std::uint64_t>> slots_;
  std::shared_ptr<char[]> records_;
  alignas(64) size_t count_ = 0;  // Apart from what the other threads read.
  size_t size_ = 1;
};

AnswerCache::Tables AnswerCache::Share() {
  const std::scoped_lock lock(sharing_);
  return tables_;
}

void AnswerCache::Insert(std::uint64_t hash, std::string_view key, std::string_view text) {
  if (key.size() + text.size() > kMaxRecord) return;
  const std::shared_ptr<Table>& young = tables_.young;
  const bool full = !young || young->bytes() >= table_bytes_;
  if (full || young->crowded()) {
    Tables next = full ? Tables{std::make_shared<Table>(table_bytes_), young}
                       : Tables{std::make_shared<Table>(*young, 2 * young->slots()), tables_.old};
    const std::scoped_lock lock(sharing_);
    std::swap(tables_, next);
  }
  if (young->Find(hash, key).data() == nullptr) young->Add(hash, key, text);
}

AnswerCache::Batch::Batch(AnswerCache* cache, size_t expected)
    : cache_(cache), tables_(cache == nullptr ? Tables() : cache->Share()) {
  items_.reserve(expected);
}

std::string_view AnswerCache::Batch::KeyOf(size_t item) const {
  const char* keys = keys_.data();
  return {keys + (item == 0 ? 0 : items_[item - 1].key_end), keys + items_[item].key_end};
}

void AnswerCache::Batch::Add(std::initializer_list<std::string_view> pieces) {
  const size_t begin = keys_size_;
  for (const std::string_view piece : pieces) keys_size_ += piece.size();
  if (keys_.size() < keys_size_) keys_.resize(std::max(2 * keys_size_, 16 * items_.capacity()));
  char* next = &keys_[begin];
  for (const std::string_view piece : pieces) next = std::ranges::copy(piece, next).out;
  items_.push_back(
      {0, static_cast<std::uint32_t>(keys_size_), static_cast<std::uint32_t>(items_.size())});
}

std::span<const std::uint32_t> AnswerCache::Batch::FindMissing() {
  const auto& [young, old] = tables_;
  for (size_t i = 0; i < items_.size(); ++i) {
    items_[i].hash = absl::HashOf(KeyOf(i));
    if (young) young->PrefetchSlot(items_[i].hash);
  }
  absl::flat_hash_map<std::string_view, std::uint32_t> sources;
  for (std::uint32_t i = 0; i < items_.size(); ++i) {
    Item& item = items_[i];
    const std::string_view key = KeyOf(i);
    if (young) {
      young->PrefetchRecord(items_[std::min(i + kLookahead, items_.size() - 1)].hash);
      item.text = young->Find(item.hash, key);
      if (item.text.data() != nullptr) continue;
    }
    item.source = sources.try_emplace(key, i).first->second;
    if (item.source != i) continue;
    if (old) item.text = old->Find(item.hash, key);
    (item.text.data() == nullptr ? missing_ : unsaved_).push_back(i);
  }
  return missing_;
}

size_t AnswerCache::Batch::MissingFor(size_t item) const {
  const auto found = std::ranges::equal_range(missing_, items_[item].source);
  return found.empty() ? SIZE_MAX : found.begin() - missing_.begin();
}

void AnswerCache::Batch::Set(size_t missing, std::string_view text) {
  fresh_.push_back({missing_[missing], (texts_ += text).size()});
}

void AnswerCache::Batch::Commit() {
  for (size_t begin = 0; const auto& [item, end] : fresh_) {
    items_[item].text = std::string_view(texts_).substr(begin, end - begin);
    unsaved_.push_back(item);
    begin = end;
  }
  if (cache_ == nullptr || unsaved_.empty()) return;
  const std::scoped_lock lock(cache_->writing_);
  for (const std::uint32_t item : unsaved_)
    cache_->Insert(items_[item].hash, KeyOf(item), items_[item].text);
}

}  // namespace wordkin
