// Opens a transducer, whichever kind of file holds it.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "lookup/att_symbols.h"
#include "lookup/compiled.h"

namespace wordkin {

// Takes AT&T text, a file of OpenFst, or a pack.
absl::StatusOr<Net> ReadNet(const std::filesystem::path& path, const AttOptions& options);

// Also takes a file from CompileTransducer.
absl::StatusOr<CompiledNet> OpenTransducer(const std::filesystem::path& path, Direction direction,
                                           const AttOptions& options = {});

// Returns a file that opens at once, in either direction.
absl::StatusOr<std::string> CompileTransducer(const std::filesystem::path& path,
                                              const AttOptions& options = {});

}  // namespace wordkin
