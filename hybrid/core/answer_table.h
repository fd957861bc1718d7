// Finished answers of retrieval, stored by word and read where they lie. A pack's core and its
// index of families are such tables.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "hybrid/answer.h"
#include "text/word.h"

namespace wordkin {

// Points into the bytes that it was taken from. A default one holds no word.
class AnswerTable {
 public:
  // The answer is that for its `word` in dictionary form.
  struct Item {
    Answer answer;
    bool alternative = false;  // To the item of the same word and homograph.
  };

  struct Text {
    std::uint32_t begin = 0;
    std::uint32_t size = 0;
  };

  struct Row {
    Text word;
    Text rule;
    std::uint32_t first_link = 0;
    float confidence = 0;
    std::uint8_t links = 0;  // None for an unmotivated word.
    PosSet pos = 0;
    std::uint8_t homograph = 0;
    std::uint8_t flags = 0;
  };
  static constexpr std::uint8_t kAlternative = 1;
  static constexpr std::uint8_t kCore = 2;

  // Appends the sections that Take removes. The items of one word are adjacent, and each becomes
  // the row with its index.
  static void Append(std::span<const Item> items, std::string& bytes);
  static absl::StatusOr<AnswerTable> Take(std::string_view& bytes);

  std::span<const Row> rows() const { return rows_; }
  // Those of the word in just this spelling. It takes constant time.
  std::span<const Row> Find(std::string_view word) const;

  std::string_view WordOf(const Row& row) const { return TextOf(row.word); }
  bool HaveSameParents(const Row& a, const Row& b) const;
  // `word` has the row's letters, and its offsets lead to the text that the spans are to count in.
  Answer Read(const Row& row, const Word& word) const;

 private:
  struct Link {
    Text parent;
    std::uint16_t begin = 0;
    std::uint16_t end = 0;
    PosSet pos = 0;
    std::uint8_t homograph = 0;
    std::uint16_t unused = 0;
  };

  // Each is empty if it lies outside its array.
  std::string_view TextOf(Text text) const;
  std::span<const Link> LinksOf(const Row& row) const;

  std::span<const Row> rows_;
  std::span<const Link> links_;
  // A hash table with linear probing: 0, or one more than the index of a word's first row.
  std::span<const std::uint32_t> slots_;
  std::string_view text_;
};

}  // namespace wordkin
