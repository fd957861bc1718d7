// A folder that --pack names: it holds compiled packs, or the sources of one.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "hybrid/engine.h"
#include "tools/sources/manifest.h"

namespace wordkin {

class PackFolder {
 public:
  static absl::StatusOr<PackFolder> Open(const std::filesystem::path& folder);

  const std::set<std::string>& languages() const { return languages_; }

  // Sources are compiled as they stand, so an edit takes effect at once. They go before a
  // compiled pack beside them.
  absl::StatusOr<Engine> OpenEngine(const std::string& language,
                                    const EngineOptions& options) const;

 private:
  std::filesystem::path folder_;
  std::optional<Manifest> manifest_;
  std::set<std::string> languages_;
};

}  // namespace wordkin
