// Brings the lexicon of a pack of format version 1 or 2 up to date.
#pragma once

#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// Returns bytes for Lexicon::Parse. It takes about a second for a million words.
absl::StatusOr<std::string> MigrateLexicon(std::string_view bytes);

}  // namespace wordkin
