// Finds and opens the packs of a command.
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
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

}  // namespace

absl::Status CheckOutput(const Flags& flags) {
  const AttOptions& att = flags.lookup.att;
  for (const auto& input :
       {flags.file, flags.engine.known, flags.lookup.file, att.input_symbols, att.output_symbols}) {
    if (std::error_code absent; std::filesystem::equivalent(input, flags.output, absent)) {
      return absl::InvalidArgumentError(
          absl::StrCat("writing ", flags.output.string(), " would overwrite an input"));
    }
  }
  return absl::OkStatus();
}

// A built-in language whose pack is gone is bad data; any other name is bad usage.
Exit WithEngines(const Flags& flags, EngineCommand run) {
  if (Report(CheckOutput(flags)) != kDone) return kBadUsage;
  EngineOptions options = flags.engine;
  if (flags.options.system != System::kFst && flags.language != kAuto)
    options.new_words = EstimateNewWords(flags);
  std::filesystem::path folder = flags.pack;
  std::set<std::string> available;
  if (folder.empty()) {
    folder = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "packs";
    available = absl::StrSplit(WORDKIN_LANGUAGES, ", ");
  }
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
      return Report(engine.status(), absl::IsUnavailable(engine.status()) ? kBadUsage : kBadData);
    languages.push_back({code, *std::move(engine)});
  }
  if (languages.empty())
    return Report(absl::NotFoundError(absl::StrCat(folder.string(), " holds no pack")));
  return run(Polyglot(std::move(languages)), flags);
}

}  // namespace wordkin
