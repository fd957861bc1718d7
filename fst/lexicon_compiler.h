// Builds the bytes for Lexicon::Parse.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/word_list.h"

namespace wordkin {

// `source` is for errors.
absl::StatusOr<std::string> CompileLexicon(std::vector<LexiconItem> items, std::string_view source);

// For Lexicon::Extend. It is much quicker, as it leaves out all that the base lexicon answers.
absl::StatusOr<std::string> CompileAddedWords(std::vector<LexiconItem> items, const Lexicon& base,
                                              std::string_view source);

// From a table of words; see docs/packs.md.
absl::StatusOr<std::string> CompileLexicon(const std::filesystem::path& table);

}  // namespace wordkin
