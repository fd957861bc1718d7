// Gold files of either task: tables with the columns word and parents, or base, slot and word; or
// one of the formats in tools/gold/foreign_gold.h.
#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/engine.h"
#include "text/letters.h"

namespace wordkin {

// One input, with the answers of all its rows.
struct GoldItem {
  // The parents in the text of an answer, or the one derived word.
  std::vector<Letters> Words(std::string_view answer) const;
  std::vector<Letters> FoldedWords(std::string_view answer) const;
  bool IsUnmotivated(std::string_view answer) const { return slot.empty() && answer == input; }
  bool IsOnlyUnmotivated() const {
    return std::ranges::count(classes, WordClass::kUnmotivated) == std::ssize(classes);
  }

  std::string input;
  std::string slot;    // In capitals; empty for retrieval.
  int line = 0;        // Of its first row.
  std::string source;  // Of its first row; may be empty.
  double tokens = 1;   // What it weighs in scores. Its rows agree on that.
  // One for each row, in NFC: the derived word, or the parents with spaces between them.
  std::vector<std::string> answers;
  std::vector<WordClass> classes;
  std::string rows;  // As they stand in a table, with line feeds.
};

std::vector<Cell> CellsOf(std::span<const GoldItem> items);

// In NFC, with single spaces between its words. Fails for an empty one.
absl::StatusOr<std::string> NormalizeCell(std::string_view text);
// An empty cell leaves it to the word and its parents.
absl::StatusOr<WordClass> ParseClass(std::string_view cell, std::string_view word,
                                     std::string_view parents);

struct Gold {
  // Whether the text starts as a gold file does.
  static bool Recognizes(std::string_view text);
  // Fails for a file without right answers, unless it `may_be_empty`.
  static absl::StatusOr<Gold> Read(const std::filesystem::path& path, bool may_be_empty = false);

  // "file:line"
  std::string PlaceOf(const GoldItem& item) const {
    return path.string() + ":" + std::to_string(item.line);
  }
  // Keeps at most `count` items. With one seed, a smaller sample lies within a larger one.
  void KeepSample(size_t count, std::uint64_t seed);
  // For a reader that has no use for them.
  void TellOfWrongRows() const;
  // The items as a file.
  std::string Text() const;

  std::filesystem::path path;
  Task task = Task::kRetrieve;
  std::vector<GoldItem> items;  // In the order of their first rows.
  // One for each row whose `verdict` is "wrong". Only the tests of a grammar use them.
  std::vector<GoldItem> wrong;
  std::string header;
};

}  // namespace wordkin
