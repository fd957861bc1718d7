// Finds and opens the packs of a command.
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "baselines/predictions.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "training/draft.h"
#include "training/pack_folder.h"

namespace wordkin {
namespace {

bool NeedsAPack(const Flags& flags) {
  return flags.systems.empty() || std::ranges::any_of(flags.systems, [](const std::string& each) {
           return ParseSystem(each).has_value();
         });
}

// For a language that only other systems know.
absl::StatusOr<Engine> EmptyEngine() {
  ABSL_ASSIGN_OR_RETURN(const Draft draft, Draft::OfRules({}, ""));
  ABSL_ASSIGN_OR_RETURN(Pack pack, draft.Compile());
  return Engine::Create(std::move(pack));
}

// Sets the language, if the flags leave that to the folder. A built-in language whose pack is gone
// is bad data; any other name is bad usage.
absl::StatusOr<std::set<std::string>> ChooseLanguages(const PackFolder& folder, Flags& flags) {
  std::set<std::string> available = folder.languages();
  if (flags.pack.empty())
    available.merge(std::set<std::string>(absl::StrSplit(WORDKIN_LANGUAGES, ", ")));
  if (!flags.pack.empty() && available.empty() && flags.language.empty()) return available;
  if (flags.language.empty()) {
    if (available.size() != 1) return absl::UnavailableError("--lang is required");
    flags.language = *available.begin();
  }
  if (flags.language == kAuto) return available;
  if (flags.pack.empty() && !available.contains(flags.language) && NeedsAPack(flags)) {
    return absl::UnavailableError(absl::StrCat("unknown language '", flags.language,
                                               "'; the languages are " WORDKIN_LANGUAGES
                                               ", and --pack names the folder of another"));
  }
  return std::set{flags.language};
}

absl::StatusOr<Polyglot> OpenPolyglot(Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const PackFolder folder, PackFolder::Open(PacksOf(flags)));
  ABSL_ASSIGN_OR_RETURN(const std::set<std::string> codes, ChooseLanguages(folder, flags));
  if (codes.empty())
    return absl::NotFoundError(absl::StrCat(PacksOf(flags).string(), " holds no pack"));
  EngineOptions options = flags.engine;
  if (flags.options.system != System::kFst && flags.language != kAuto && !flags.reads_corpora) {
    options.new_words = EstimateNewWords(flags);
  }
  std::vector<Polyglot::Language> languages;
  for (const std::string& code : codes) {
    ABSL_ASSIGN_OR_RETURN(Engine engine, NeedsAPack(flags) || folder.languages().contains(code)
                                             ? folder.OpenEngine(code, options)
                                             : EmptyEngine());
    languages.push_back({code, std::move(engine)});
  }
  Polyglot polyglot(std::move(languages));
  if (flags.substitutes && !flags.systems.empty() && !ParseSystem(flags.systems[0])) {
    ABSL_ASSIGN_OR_RETURN(const auto stand_in, OpenStandIn(SplitName(flags.systems[0], "").second));
    polyglot.Substitute(stand_in);
  }
  return polyglot;
}

// Takes any path, and adds nothing unless it is a folder of packs or of sources.
void AddPackFiles(const std::filesystem::path& folder, const std::filesystem::path& data,
                  std::vector<std::filesystem::path>& files) {
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
    if (file.path().extension() == ".pack" || file.path().extension() == ".safetensors")
      files.push_back(file);
  }
  const absl::StatusOr<Manifest> manifest =
      folder.empty() ? absl::NotFoundError("") : Manifest::Read(folder);
  if (!manifest.ok()) return;
  files.insert(files.end(),
               {folder / "pack.toml", manifest->grammar, manifest->induced, manifest->imported,
                manifest->lexicon, manifest->TestsFile(Task::kRetrieve),
                manifest->TestsFile(Task::kDerive)});
  for (const auto* list : {&manifest->train, &manifest->dev}) {
    for (const Manifest::DataFile& file : *list)
      files.push_back((data.empty() ? folder : data) / file.path);
  }
}

}  // namespace

std::filesystem::path PacksOf(const Flags& flags) {
  if (!flags.pack.empty()) return flags.pack;
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return std::filesystem::weakly_canonical(prefix / "share/wordkin/packs");
}

absl::StatusOr<std::optional<Engine>> OpenFurther(const Flags& flags, const std::string& code) {
  ABSL_ASSIGN_OR_RETURN(const PackFolder folder, PackFolder::Open(PacksOf(flags)));
  if (!folder.languages().contains(code)) return std::nullopt;
  EngineOptions options = flags.engine;
  options.known.clear();
  return folder.OpenEngine(code, options);
}

absl::Status CheckNotOverwritten(const std::filesystem::path& input,
                                 const std::filesystem::path& output) {
  if (std::error_code absent; !std::filesystem::equivalent(input, output, absent)) {
    return absl::OkStatus();
  }
  return absl::UnavailableError(
      absl::StrCat("writing ", output.string(), " would overwrite an input"));
}

absl::Status CheckOutput(const Flags& flags) {
  if (flags.output.empty()) return absl::OkStatus();
  const AttOptions& att = flags.lookup.att;
  std::vector<std::filesystem::path> inputs = {
      flags.file,         flags.engine.known, flags.lookup.file,  att.input_symbols,
      att.output_symbols, flags.lexicon,      flags.grammar.words};
  if (!flags.reads_corpora) inputs.insert(inputs.end(), flags.files.begin(), flags.files.end());
  for (const std::string& system : flags.systems) inputs.push_back(SplitName(system, "").second);
  AddPackFiles(flags.pack, flags.data, inputs);
  for (const std::filesystem::path& path : flags.files) AddPackFiles(path, flags.data, inputs);
  for (const auto& input : inputs) {
    ABSL_RETURN_IF_ERROR(CheckNotOverwritten(input, flags.output));
  }
  return absl::OkStatus();
}

Command OnEngines(EngineCommand run) {
  return [run](Flags flags) {
    if (Report(CheckOutput(flags)) != kDone) return kBadUsage;
    const absl::StatusOr<Polyglot> polyglot = OpenPolyglot(flags);
    return polyglot.ok() ? run(*polyglot, flags) : Report(polyglot.status());
  };
}

}  // namespace wordkin
