// The one guard on what commands write: nothing that a command reads is ever replaced, and nothing
// is written from a pack that changed under it.
#pragma once

#include <filesystem>
#include <string_view>

#include "absl/status/statusor.h"
#include "text/file_set.h"
#include "text/output_file.h"

namespace wordkin {

// Before any file is opened.
void GuardOutputs();

// Fails if the file is in the read log. An empty path is standard output. A command with long work
// ahead asks early; each of the calls below asks again.
absl::Status CheckOutput(const std::filesystem::path& path);

absl::StatusOr<OutputFile> OpenOutput(const std::filesystem::path& path);
absl::Status WriteOutput(const std::filesystem::path& path, std::string_view bytes);
absl::Status WriteOutputs(const std::filesystem::path& folder, const FileSet& files);
// To standard output, at once.
absl::Status Print(std::string_view text);

}  // namespace wordkin
