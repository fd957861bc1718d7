// Finds and opens the packs of a command.
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "baselines/predictions.h"
#include "cli/commands.h"
#include "cli/input.h"

namespace wordkin {
namespace {

std::set<std::string> PacksIn(const std::filesystem::path& folder) {
  std::set<std::string> codes;
  std::error_code absent;
  for (const auto& file : std::filesystem::directory_iterator(folder, absent)) {
    if (file.path().extension() == ".pack") codes.insert(file.path().stem());
  }
  return codes;
}

std::filesystem::path PackFolder(const Flags& flags) {
  if (!flags.pack.empty()) return flags.pack;
  const auto prefix = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path();
  return std::filesystem::weakly_canonical(prefix / "share/wordkin/packs");
}

}  // namespace

absl::StatusOr<std::optional<Engine>> OpenFurther(const Flags& flags, const std::string& code) {
  const std::filesystem::path pack = PackFolder(flags) / (code + ".pack");
  if (!std::filesystem::exists(pack)) return std::nullopt;
  EngineOptions options = flags.engine;
  options.known.clear();
  return Engine::Open(pack, options);
}

absl::Status CheckNotOverwritten(const std::filesystem::path& input,
                                 const std::filesystem::path& output) {
  if (std::error_code absent; !std::filesystem::equivalent(input, output, absent)) {
    return absl::OkStatus();
  }
  return absl::UnavailableError(absl::StrCat("writing ", output.string(), " would overwrite an input"));
}

std::pair<std::string, std::filesystem::path> SplitName(const std::string& argument,
                                                        const std::string& otherwise) {
  const size_t sign = argument.find('=');
  if (sign == std::string::npos || std::filesystem::exists(argument)) return {otherwise, argument};
  return {argument.substr(0, sign), argument.substr(sign + 1)};
}

absl::Status CheckOutput(const Flags& flags) {
  const AttOptions& att = flags.lookup.att;
  for (const auto& input :
       {flags.file, flags.engine.known, flags.lookup.file, att.input_symbols, att.output_symbols}) {
    ABSL_RETURN_IF_ERROR(CheckNotOverwritten(input, flags.output));
  }
  return absl::OkStatus();
}

// A built-in language whose pack is gone is bad data; any other name is bad usage.
Exit WithEngines(const Flags& flags, EngineCommand run) {
  if (Report(CheckOutput(flags)) != kDone) return kBadUsage;
  EngineOptions options = flags.engine;
  if (flags.options.system != System::kFst && flags.language != kAuto && !flags.reads_corpora)
    options.new_words = EstimateNewWords(flags);
  const std::filesystem::path folder = PackFolder(flags);
  std::set<std::string> available;
  if (flags.pack.empty()) available = absl::StrSplit(WORDKIN_LANGUAGES, ", ");
  available.merge(PacksIn(folder));
  if (flags.pack.empty() && flags.language != kAuto && !available.contains(flags.language)) {
    return Report(absl::NotFoundError(absl::StrCat("unknown language '", flags.language,
                                                   "'; the languages are " WORDKIN_LANGUAGES)),
                  kBadUsage);
  }
  std::vector<Polyglot::Language> languages;
  for (const std::string& code : flags.language == kAuto ? available : std::set{flags.language}) {
    const std::filesystem::path pack = folder / (code + ".pack");
    if (!std::filesystem::exists(pack)) {
      return Report(absl::NotFoundError(absl::StrCat(
          "the pack ", pack.string(), " is missing; `./run` or `wordkin pack` builds it")));
    }
    absl::StatusOr<Engine> engine = Engine::Open(pack, options);
    if (!engine.ok())
      return Report(engine.status());
    languages.push_back({code, *std::move(engine)});
  }
  if (languages.empty())
    return Report(absl::NotFoundError(absl::StrCat(folder.string(), " holds no pack")));
  Polyglot polyglot(std::move(languages));
  if (flags.systems.size() == 1 && !ParseSystem(flags.systems[0])) {
    const auto stand_in = OpenStandIn(SplitName(flags.systems[0], "").second);
    if (!stand_in.ok()) return Report(stand_in.status());
    polyglot.Substitute(*stand_in);
  }
  return run(polyglot, flags);
}

}  // namespace wordkin
