#include "tools/cli/engines.h"

#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tools/sources/pack_folder.h"
#include "tools/sources/pack_sources.h"

namespace wordkin {
namespace {

EngineOptions OptionsOf(const EngineArguments& args) {
  EngineOptions options = args.engine;
  options.cache &= !args.caches_output;
  return options;
}

// For a language that only other systems know.
absl::StatusOr<Engine> EmptyEngine() {
  ABSL_ASSIGN_OR_RETURN(const PackSources sources, PackSources::OfRules({}, ""));
  ABSL_ASSIGN_OR_RETURN(Pack pack, sources.Compile());
  return Engine::Create(std::move(pack));
}

// A built-in language whose pack is gone is bad data; any other name is bad usage.
absl::StatusOr<std::set<std::string>> ChooseLanguages(const PackFolder& folder,
                                                      const EngineArguments& args, bool need_pack) {
  std::set<std::string> available = folder.languages();
  if (args.pack.empty())
    available.merge(std::set<std::string>(absl::StrSplit(WORDKIN_LANGUAGES, ", ")));
  if (!args.pack.empty() && available.empty() && args.language.empty()) return available;
  if (args.language.empty()) {
    if (available.size() != 1) return absl::UnavailableError("--lang is required");
    return available;
  }
  if (args.language == kAuto) return available;
  if (args.pack.empty() && !available.contains(args.language) && need_pack) {
    return absl::UnavailableError(absl::StrCat("unknown language '", args.language,
                                               "'; the languages are " WORDKIN_LANGUAGES
                                               ", and --pack names the folder of another"));
  }
  return std::set{args.language};
}

}  // namespace

absl::StatusOr<Polyglot> OpenPolyglot(const EngineArguments& args, bool need_pack) {
  ABSL_ASSIGN_OR_RETURN(const PackFolder folder, PackFolder::Open(args.Packs()));
  ABSL_ASSIGN_OR_RETURN(const std::set<std::string> codes,
                        ChooseLanguages(folder, args, need_pack));
  if (codes.empty())
    return absl::NotFoundError(absl::StrCat(args.Packs().string(), " holds no pack"));
  std::vector<Polyglot::Language> languages;
  for (const std::string& code : codes) {
    ABSL_ASSIGN_OR_RETURN(Engine engine, need_pack || folder.languages().contains(code)
                                             ? folder.OpenEngine(code, OptionsOf(args))
                                             : EmptyEngine());
    languages.push_back({code, std::move(engine)});
  }
  return Polyglot(std::move(languages));
}

Exit WithPolyglot(const EngineArguments& args, absl::FunctionRef<Exit(const Polyglot&)> run) {
  const absl::StatusOr<Polyglot> polyglot = OpenPolyglot(args);
  return polyglot.ok() ? run(*polyglot) : Report(polyglot.status());
}

std::filesystem::path EngineArguments::Packs() const {
  if (!pack.empty()) return pack;
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return std::filesystem::weakly_canonical(prefix / "share/wordkin/packs");
}

absl::StatusOr<std::optional<Engine>> OpenFurther(const EngineArguments& args,
                                                  const std::string& code) {
  ABSL_ASSIGN_OR_RETURN(const PackFolder folder, PackFolder::Open(args.Packs()));
  if (!folder.languages().contains(code)) return std::nullopt;
  EngineOptions options = OptionsOf(args);
  options.known.clear();
  return folder.OpenEngine(code, options);
}

}  // namespace wordkin
