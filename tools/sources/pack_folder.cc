#include "tools/sources/pack_folder.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/file_set.h"
#include "tools/sources/pack_sources.h"

namespace wordkin {

absl::StatusOr<PackFolder> PackFolder::Open(const std::filesystem::path& path) {
  PackFolder folder;
  folder.folder_ = path;
  ABSL_ASSIGN_OR_RETURN(const auto hold, HoldFileSet(path));
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(path, absent)) {
    if (file.path().extension() == ".pack") folder.languages_.insert(file.path().stem());
  }
  if (std::filesystem::exists(path / "pack.toml", absent)) {
    ABSL_ASSIGN_OR_RETURN(folder.manifest_, Manifest::Read(path));
    folder.languages_.insert(folder.manifest_->language);
  }
  return folder;
}

absl::StatusOr<Engine> PackFolder::OpenEngine(const std::string& language,
                                              const EngineOptions& options) const {
  const std::filesystem::path file = folder_ / (language + ".pack");
  const bool compiled = std::filesystem::exists(file);
  if (manifest_ && manifest_->language == language &&
      (!compiled || std::filesystem::exists(manifest_->grammar))) {
    ABSL_ASSIGN_OR_RETURN(const PackSources sources,
                          PackSources::Open(*manifest_, /*cached=*/true));
    ABSL_ASSIGN_OR_RETURN(Pack pack, sources.Compile());
    return Engine::Create(std::move(pack), options);
  }
  if (compiled) return Engine::Open(file, options);
  return absl::NotFoundError(
      absl::StrCat("the pack ", file.string(), " is missing; `./run` or `wordkin pack` builds it"));
}

}  // namespace wordkin
