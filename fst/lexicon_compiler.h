// Builds the bytes for Lexicon::Parse.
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

// Names of parts of speech, with spaces between them.
absl::StatusOr<PosSet> ParsePosCell(std::string_view cell);

// `source` is for errors.
absl::StatusOr<std::string> CompileLexicon(std::vector<LexiconItem> items, std::string_view source);

// From a table of words; see docs/packs.md.
absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table);

}  // namespace wordkin
