// The values of --system that name no part of the engine: a file, or NAME=FILE.
#pragma once

#include <span>
#include <string>

#include "tools/cli/engines.h"

namespace wordkin {

// There is one at least, and none needs a pack.
bool AreAllExternal(std::span<const std::string> systems);

// The packs only guess languages, and the system answers in their place.
absl::StatusOr<Polyglot> OpenSubstitute(const EngineArguments& args, const std::string& system);

}  // namespace wordkin
