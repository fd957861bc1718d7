// Reads the words of a language: a table, or a plain list with or without counts. docs/packs.md
// describes both.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/lexicon.h"

namespace wordkin {

// One spelling of a word.
struct LexiconItem {
  std::string folded;
  Form form;
  std::uint8_t frequency = 0;
  std::string link;  // Another item's spelling, or empty: the lemma, or the standard of a variant.
  bool variant = false;
  int line = 0;
};

absl::StatusOr<std::vector<LexiconItem>> ReadWordList(const std::filesystem::path& path);

}  // namespace wordkin
