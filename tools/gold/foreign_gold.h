// The derivations of other projects, as gold rows for retrieval: UniMorph, MorphyNet and DeriNet 2.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace wordkin {

enum class ForeignFormat : std::uint8_t { kUniMorph, kMorphyNet, kDeriNet };

// By the first row, below any title or header.
std::optional<ForeignFormat> FindForeignFormat(std::string_view text);

// Leaves out what a gold file cannot say: a parent of several words, and one that is spelt like its
// word. Errors name `source` and the line.
absl::Status ReadForeignGold(
    ForeignFormat format, std::string_view text, std::string_view source,
    absl::FunctionRef<absl::Status(std::string_view word, std::string_view parents, int line)>
        visit);

}  // namespace wordkin
