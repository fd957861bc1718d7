// Gold files of either task: tables with the columns word and parents, or base, slot and word.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/answer.h"

namespace wordkin {

// One input, with the answers of all its rows.
struct GoldItem {
  std::string input;
  std::string slot;  // In capitals; empty for retrieval.
  int line = 0;      // Of its first row.
  // One for each row, in NFC: the derived word, or the parents with spaces between them.
  std::vector<std::string> answers;
  std::vector<WordClass> classes;
};

// In NFC, with single spaces between its words. Fails for an empty one.
absl::StatusOr<std::string> NormalizeCell(std::string_view text);
// An empty cell leaves it to the word and its parents.
absl::StatusOr<WordClass> ParseClass(std::string_view cell, std::string_view word,
                                     std::string_view parents);

struct Gold {
  static absl::StatusOr<Gold> Read(const std::filesystem::path& path);

  // "file:line"
  std::string PlaceOf(const GoldItem& item) const {
    return path.string() + ":" + std::to_string(item.line);
  }

  std::filesystem::path path;
  Task task = Task::kRetrieve;
  std::vector<GoldItem> items;  // In the order of their first rows; never empty.
};

}  // namespace wordkin
