// Any other tool's answers, from a file. docs/baselines.md describes it.
#pragma once

#include <filesystem>
#include <memory>

#include "absl/status/statusor.h"
#include "hybrid/external_system.h"

namespace wordkin {

// Takes a trained baseline, or a table of predictions.
absl::StatusOr<std::shared_ptr<const ExternalSystem>> OpenExternalSystem(
    const std::filesystem::path& path);

}  // namespace wordkin
