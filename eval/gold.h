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
