// Gives imported rules a place, once they have compiled there.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "fst/syntax.h"

namespace wordkin {

// Writes them into the pack's folder, unless those from an earlier import were edited since.
absl::Status AdoptRules(const Source& rules, const std::filesystem::path& folder);

// A grammar of their own. The slot may be empty.
absl::StatusOr<std::string> AsGrammar(const Source& rules, const std::string& slot);

}  // namespace wordkin
