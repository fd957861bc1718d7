// A pack as its sources stand: rules that may be edited, a word list, a core, and whatever was
// trained.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "hybrid/pack.h"
#include "tools/sources/manifest.h"

namespace wordkin {

// The grammar that a person wrote, and then the imported one if there is any.
absl::StatusOr<std::vector<Source>> ReadWrittenSources(const Manifest& manifest);

class PackSources {
 public:
  // With `cached`, compiled parts are kept in the folder's .cache, by the checksums of their
  // sources. If the manifest names no lexicon, a compiled pack in the folder lends its own.
  static absl::StatusOr<PackSources> Open(const Manifest& manifest, bool cached);
  // Rules with no manifest. The lexicon's path may be empty.
  static absl::StatusOr<PackSources> OfRules(std::vector<Source> rules,
                                             const std::filesystem::path& lexicon);

  // Each takes the sources as they are now.
  absl::StatusOr<Pack> Compile() const;
  // The index of families takes seconds, and a pack without one makes it when it is needed.
  absl::StatusOr<std::string> PackFile(bool index_families) const;

  // With other induced rules and combiners, by Task. It keeps nothing in the cache.
  PackSources Retrained(const Manifest& manifest, const std::string& induced,
                        const std::array<std::string, kTaskNames.size()>& combiners) const;
  bool is_trained() const { return !sections_.network.empty(); }

  // A checksum of all but the rules.
  std::uint64_t rest() const;

  std::vector<Source> rules;  // The written grammar first.

 private:
  // Bytes, and what keeps them.
  struct Part {
    std::string_view bytes;
    std::shared_ptr<const void> owner;
  };

  absl::StatusOr<Part> Cached(std::string_view name, std::string_view source,
                              absl::FunctionRef<absl::StatusOr<std::string>()> compile) const;
  // Returns its stamp.
  absl::StatusOr<std::string> ReadLexicon(const std::filesystem::path& path);
  absl::Status BorrowLexicon(const std::filesystem::path& pack);
  absl::Status ReadWeights(const Manifest& manifest);
  absl::StatusOr<Part> CompileRules(std::string_view joined) const;
  // Empty if there is none.
  absl::StatusOr<Part> LinkCore(std::string_view grammar) const;

  std::filesystem::path folder_;
  bool cached_ = false;
  PackSections sections_;  // All but those that depend on the grammar.
  std::optional<Source> core_;
  std::vector<std::shared_ptr<const void>> owners_;
};

// Compiles all of it anew, into LANG.pack in the folder.
absl::Status WritePack(const Manifest& manifest, const std::filesystem::path& folder,
                       bool index_families = true);

}  // namespace wordkin
