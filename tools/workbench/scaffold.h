// Starts the pack of a new language.
#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "fst/word_list.h"
#include "tools/gold/gold.h"

namespace wordkin {

// The `letters`, `slots` and `capitalize` lines that these words call for.
std::string Declarations(std::span<const Gold> golds, std::span<const LexiconItem> words);

// Copies the word list and the gold files into `folder`, which must be absent or empty, and writes
// a manifest and a grammar beside them. The list's path may be empty.
absl::Status StartPack(const std::string& language, const std::filesystem::path& folder,
                       const std::filesystem::path& words,
                       std::span<const std::filesystem::path> pairs);

}  // namespace wordkin
