// What a rule-writer works on: a pack's folder or bare files of rules, with a word list and gold.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "fst/induce.h"
#include "hybrid/engine.h"
#include "tools/gold/gold.h"
#include "tools/sources/pack_sources.h"

namespace wordkin {

// A grammar, compiled.
struct Build {
  const Grammar& grammar() const { return engine.pack().grammar; }
  const Lexicon& lexicon() const { return engine.pack().lexicon; }

  std::shared_ptr<const Syntax> syntax;
  Engine engine;
  std::uint64_t rest = 0;  // See PackSources::rest.
};

struct ProjectPaths {
  // At most one folder, any files of rules in order, and any gold files. Beside a folder, the rules
  // take the place of its written ones.
  std::vector<std::filesystem::path> paths;
  std::filesystem::path lexicon;  // In place of the manifest's.
  std::filesystem::path data;     // The folder of the manifest's gold files, if not its own.
};

struct Project {
  // Given no rules, it makes a grammar that only declares the letters and slots of the gold.
  static absl::StatusOr<Project> Open(const ProjectPaths& paths);

  absl::StatusOr<Build> Compile() const;
  // The gold that was named, or else the manifest's training files. Learning needs all of those;
  // a check makes do with the ones that are there.
  absl::StatusOr<std::vector<Gold>> Examples(bool to_learn = false) const;
  // The gold that was named, and the folder's tests.
  absl::StatusOr<std::vector<Gold>> Tests() const;

  std::optional<Manifest> manifest;
  // Taken out of the manifest, since a core would hide what the rules do.
  std::filesystem::path core;
  PackSources sources;
  std::vector<Gold> named;
  std::filesystem::path data;
  bool has_rules = true;
};

// Each row that has parents, or derives a word.
absl::StatusOr<std::vector<Formation>> FormationsOf(std::span<const Gold> golds,
                                                    const Grammar& grammar);

}  // namespace wordkin
