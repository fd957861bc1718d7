// The source of a core: a table of checked analyses. docs/core.md describes its columns.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "fst/pos.h"
#include "text/letters.h"

namespace wordkin {

// Rows of one word.
inline constexpr size_t kMaxHomographs = 100;

struct CoreEntry {
  // Parents. An unmotivated word has none.
  using Analysis = std::vector<Letters>;

  Letters word;
  PosSet pos = 0;
  Analysis parents;
  std::vector<Analysis> alternatives;
  std::string affix;
  std::string slot;
  bool irregular = false;
  std::string sense;
  std::vector<std::string> parent_senses;
  int line = 0;
  // Entries of a word that differ only in their part of speech have the same number.
  int homograph = 0;
};

class CoreFile {
 public:
  // Errors name `source` and the line.
  static absl::StatusOr<CoreFile> Parse(std::string_view source, std::string_view text);

  // Those of one word are adjacent, in the order of the file.
  std::span<const CoreEntry> entries() const { return entries_; }
  std::span<const CoreEntry> Find(const Letters& word) const;
  // The entries that can be meant by one of the child's parents: those that its `parent_senses`
  // name, or else all.
  std::vector<const CoreEntry*> Meant(const CoreEntry& child, const Letters& parent) const;

 private:
  std::vector<CoreEntry> entries_;
  absl::flat_hash_map<Letters, std::pair<size_t, size_t>> places_;  // Begin and size.
};

// Whether it is the entry's sense or its part of speech.
bool Names(std::string_view label, const CoreEntry& entry);

}  // namespace wordkin
