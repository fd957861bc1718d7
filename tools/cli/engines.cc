// Finds and opens the packs of a command.
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tools/eval/baselines/predictions.h"
#include "tools/cli/commands.h"
#include "tools/sources/pack_sources.h"
#include "tools/sources/pack_folder.h"

namespace wordkin {
namespace {

bool NeedsAPack(const Flags& flags) {
  return flags.systems.empty() || std::ranges::any_of(flags.systems, [](const std::string& each) {
           return ParseSystem(each).has_value();
         });
}

// For a language that only other systems know.
absl::StatusOr<Engine> EmptyEngine() {
  ABSL_ASSIGN_OR_RETURN(const PackSources sources, PackSources::OfRules({}, ""));
  ABSL_ASSIGN_OR_RETURN(Pack pack, sources.Compile());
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
  std::vector<Polyglot::Language> languages;
  for (const std::string& code : codes) {
    ABSL_ASSIGN_OR_RETURN(Engine engine, NeedsAPack(flags) || folder.languages().contains(code)
                                             ? folder.OpenEngine(code, flags.engine)
                                             : EmptyEngine());
    languages.push_back({code, std::move(engine)});
  }
  Polyglot polyglot(std::move(languages));
  if (flags.substitutes && !flags.systems.empty() && !ParseSystem(flags.systems[0])) {
    ABSL_ASSIGN_OR_RETURN(const auto external, OpenExternalSystem(SplitName(flags.systems[0], "").second));
    polyglot.Substitute(external);
  }
  return polyglot;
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

Command OnEngines(EngineCommand run) {
  return [run](Flags flags) {
    const absl::StatusOr<Polyglot> polyglot = OpenPolyglot(flags);
    const absl::Status status = polyglot.ok() ? CheckOutput(flags.output) : polyglot.status();
    return status.ok() ? run(*polyglot, flags) : Report(status);
  };
}

}  // namespace wordkin
