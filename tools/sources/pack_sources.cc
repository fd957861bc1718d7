#include "tools/sources/pack_sources.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "fst/lexicon_compiler.h"
#include "hybrid/core/core_compiler.h"
#include "relations/family_index.h"
#include "text/file_set.h"
#include "text/hash.h"
#include "tools/sources/trained_lexicon.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

constexpr Seal kCacheSeal{"WORDTMP\n", "cache", 1};

}  // namespace

absl::StatusOr<std::vector<Source>> ReadWrittenSources(const Manifest& manifest) {
  std::vector<Source> sources;
  ABSL_ASSIGN_OR_RETURN(sources.emplace_back(), Source::Read(manifest.grammar));
  if (fs::exists(manifest.imported)) {
    ABSL_ASSIGN_OR_RETURN(sources.emplace_back(), Source::Read(manifest.imported));
  }
  return sources;
}

// The cache only saves time, so a file of it that cannot be read or written is no error.
absl::StatusOr<PackSources::Part> PackSources::Cached(
    std::string_view name, std::string_view source,
    absl::FunctionRef<absl::StatusOr<std::string>()> compile) const {
  const fs::path path = folder_ / ".cache" / name;
  const std::string key = InHex(Hash(Checksum(source), std::string_view(WORDKIN_VERSION)));
  if (const auto file = cached_ ? WholeFile::Open(path) : absl::NotFoundError(""); file.ok()) {
    if (const auto content = kCacheSeal.Open(*file);
        content.ok() && content->body.starts_with(key)) {
      return Part{content->body.substr(key.size()), std::make_shared<WholeFile>(*file)};
    }
  }
  const auto bytes = std::make_shared<std::string>();
  ABSL_ASSIGN_OR_RETURN(*bytes, compile());
  // A link in a folder from someone else must not lead the writing elsewhere.
  if (cached_ && !fs::is_symlink(path) && !fs::is_symlink(path.parent_path())) {
    WriteFile(path, kCacheSeal.Close(key + *bytes)).IgnoreError();
  }
  return Part{*bytes, bytes};
}

absl::StatusOr<std::string> PackSources::ReadLexicon(const fs::path& path) {
  if (path.empty()) return LexiconStamp(std::nullopt);
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(path));
  ABSL_ASSIGN_OR_RETURN(const Part part,
                        Cached("lexicon", file.bytes(), [&] { return CompileLexicon(path); }));
  sections_.lexicon = part.bytes;
  owners_.push_back(part.owner);
  return LexiconStamp(file.bytes());
}

absl::Status PackSources::BorrowLexicon(const fs::path& pack) {
  ABSL_ASSIGN_OR_RETURN(Pack compiled, Pack::Open(pack));
  sections_.lexicon = compiled.lexicon_section;
  owners_.push_back(std::make_shared<Pack>(std::move(compiled)));
  return absl::OkStatus();
}

// Training writes all of them, so a pack that has some must have the others.
absl::Status PackSources::ReadWeights(const Manifest& manifest) {
  ABSL_ASSIGN_OR_RETURN(const auto hold, HoldFileSet(manifest.folder));
  std::vector<std::pair<fs::path, std::string_view*>> files = {
      {manifest.NetworkFile(), &sections_.network},
      {manifest.CombinerFile(Task::kRetrieve), &sections_.combiners[Index(Task::kRetrieve)]},
      {manifest.CombinerFile(Task::kDerive), &sections_.combiners[Index(Task::kDerive)]},
      {manifest.CalibrationFile(), &sections_.calibrations}};
  const bool trained =
      std::ranges::any_of(files, [](const auto& file) { return fs::exists(file.first); });
  if (trained || fs::exists(manifest.induced)) {
    ABSL_ASSIGN_OR_RETURN(rules.emplace_back(), Source::Read(manifest.induced));
  }
  if (!trained) return absl::OkStatus();
  if (fs::exists(manifest.LemmatizerFile()))
    files.emplace_back(manifest.LemmatizerFile(), &sections_.lemmatizer);
  if (fs::exists(manifest.NarrowFile()))
    files.emplace_back(manifest.NarrowFile(), &sections_.narrow);
  for (const auto& [path, section] : files) {
    ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::Open(path));
    *section = file.bytes();
    owners_.push_back(std::make_shared<WholeFile>(file));
  }
  if (!sections_.network.empty()) return absl::OkStatus();
  return absl::DataLossError(absl::StrCat(manifest.NetworkFile().string(), ": the file is empty"));
}

absl::StatusOr<PackSources> PackSources::Open(const Manifest& manifest, bool cached) {
  PackSources sources;
  sources.folder_ = manifest.folder;
  sources.cached_ = cached;
  ABSL_ASSIGN_OR_RETURN(sources.rules, ReadWrittenSources(manifest));
  ABSL_RETURN_IF_ERROR(sources.ReadWeights(manifest));
  if (!manifest.core.empty()) {
    ABSL_ASSIGN_OR_RETURN(sources.core_, Source::Read(manifest.core));
  }
  if (manifest.lexicon.empty() && fs::exists(manifest.CompiledFile())) {
    ABSL_RETURN_IF_ERROR(sources.BorrowLexicon(manifest.CompiledFile()));
    if (!sources.sections_.lexicon.empty()) return sources;
  }
  ABSL_ASSIGN_OR_RETURN(const std::string stamp, sources.ReadLexicon(manifest.lexicon));
  if (sources.is_trained()) {
    ABSL_RETURN_IF_ERROR(CheckTrainedLexicon(manifest, sources.sections_.calibrations, stamp));
  }
  return sources;
}

absl::StatusOr<PackSources> PackSources::OfRules(std::vector<Source> rules,
                                                 const fs::path& lexicon) {
  PackSources sources;
  sources.rules = std::move(rules);
  ABSL_RETURN_IF_ERROR(sources.ReadLexicon(lexicon).status());
  return sources;
}

absl::StatusOr<PackSources::Part> PackSources::CompileRules(std::string_view joined) const {
  return Cached("grammar", joined, [&]() -> absl::StatusOr<std::string> {
    ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ParseGrammar(rules));
    return CompileGrammar(syntax);
  });
}

absl::StatusOr<PackSources::Part> PackSources::LinkCore(std::string_view grammar) const {
  if (!core_) return Part();
  const std::string key = absl::StrCat(Checksum(grammar), " ", Checksum(core_->text));
  return Cached("core", key, [&]() -> absl::StatusOr<std::string> {
    ABSL_ASSIGN_OR_RETURN(const CoreFile file, CoreFile::Parse(core_->name, core_->text));
    ABSL_ASSIGN_OR_RETURN(const Pack pack, Pack::FromSections({grammar, sections_.lexicon}));
    return CompileCore(file, pack.grammar, pack.lexicon);
  });
}

PackSources PackSources::Retrained(
    const Manifest& manifest, const std::string& induced,
    const std::array<std::string, kTaskNames.size()>& combiners) const {
  PackSources sources = *this;
  sources.cached_ = false;
  std::ranges::find(sources.rules, manifest.induced.string(), &Source::name)->text = induced;
  const auto kept = std::make_shared<std::array<std::string, kTaskNames.size()>>(combiners);
  std::ranges::copy(*kept, sources.sections_.combiners.begin());
  sources.sections_.narrow = {};
  sources.owners_.push_back(kept);
  return sources;
}

std::uint64_t PackSources::rest() const {
  return Hash(Checksum(sections_.lexicon), Checksum(sections_.network),
              Checksum(sections_.combiners[0]), Checksum(sections_.combiners[1]),
              Checksum(sections_.calibrations), Checksum(sections_.lemmatizer),
              Checksum(sections_.narrow));
}

absl::StatusOr<Pack> PackSources::Compile() const {
  const auto joined = std::make_shared<std::string>(JoinSources(rules));
  ABSL_ASSIGN_OR_RETURN(const Part grammar, CompileRules(*joined));
  ABSL_ASSIGN_OR_RETURN(const Part core, LinkCore(grammar.bytes));
  PackSections sections = sections_;
  sections.core = core.bytes;
  sections.grammar = grammar.bytes;
  sections.sources = *joined;
  ABSL_ASSIGN_OR_RETURN(Pack pack, At(folder_.string(), Pack::FromSections(sections)));
  pack.owners = owners_;
  pack.owners.insert(pack.owners.end(), {joined, grammar.owner, core.owner});
  pack.checksum = Hash(rest(), Checksum(*joined), Checksum(core.bytes));
  return pack;
}

absl::StatusOr<std::string> PackSources::PackFile(bool index_families) const {
  ABSL_ASSIGN_OR_RETURN(const Part grammar, CompileRules(JoinSources(rules)));
  // A pack travels, and the folders of its maker mean nothing elsewhere.
  std::vector<Source> named = rules;
  for (Source& source : named) source.name = fs::path(source.name).filename();
  const std::string joined = JoinSources(named);
  PackSections sections = sections_;
  sections.grammar = grammar.bytes;
  sections.sources = joined;
  ABSL_ASSIGN_OR_RETURN(const Part core, LinkCore(grammar.bytes));
  sections.core = core.bytes;
  ABSL_ASSIGN_OR_RETURN(Pack pack, At(folder_.string(), Pack::FromSections(sections)));
  ABSL_ASSIGN_OR_RETURN(const Engine engine, Engine::Create(std::move(pack), {.cache = false}));
  const std::string families = index_families ? FamilyIndex::Compile(engine, {}) : "";
  sections.families = families;
  return sections.Join();
}

absl::Status WritePack(const Manifest& manifest, const fs::path& folder, bool index_families) {
  ABSL_ASSIGN_OR_RETURN(const PackSources sources, PackSources::Open(manifest, /*cached=*/false));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, sources.PackFile(index_families));
  return WriteFile(folder / (manifest.language + ".pack"), bytes);
}

}  // namespace wordkin
