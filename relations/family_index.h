// The words that families list, each with its analysis and its children. A compiled pack stores
// the index for the default options.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "hybrid/core/answer_table.h"
#include "hybrid/engine.h"

namespace wordkin {

// Points into the bytes that it was parsed from.
class FamilyIndex {
 public:
  // Analyses the core and the dictionary words, which takes seconds. Returns bytes for Parse.
  static std::string Compile(const Engine& engine, const Options& options);
  static absl::StatusOr<FamilyIndex> Parse(std::string_view bytes);

  const AnswerTable& table() const { return table_; }
  // Indices of the table's rows, which the caller must check. None for a word that it lacks.
  std::span<const std::uint32_t> Children(std::string_view word, int homograph) const;

 private:
  AnswerTable table_;
  std::span<const std::uint32_t> starts_;  // In `children_`, for each row and for the end.
  std::span<const std::uint32_t> children_;
};

}  // namespace wordkin
