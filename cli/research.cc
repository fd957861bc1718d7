// The commands for experiments: `baseline` and `split`.
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "lab/split.h"

namespace wordkin {
namespace {

absl::Status Train(const Flags& flags) {
  std::vector<TextPair> pairs;
  for (const std::string& argument : flags.words) {
    const auto [language, file] = SplitName(argument, flags.language);
    if (language.empty()) {
      return absl::UnavailableError("give the language with --lang, or each file as LANG=FILE");
    }
    ABSL_RETURN_IF_ERROR(CheckNotOverwritten(file, flags.output));
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(file));
    AddPairs(gold, language, pairs);
  }
  BaselineOptions options = flags.baseline;
  options.training.seed = flags.seed;
  options.training.checkpoint = flags.checkpoints;
  options.training.progress = [](int epoch, double loss) {
    absl::FPrintF(stderr, "epoch %d, loss %.3f\n", epoch, loss);
  };
  ABSL_ASSIGN_OR_RETURN(options.training.cuda, UsesCuda(flags.engine.device, /*large=*/false));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, TrainBaseline(pairs, options));
  return WriteFile(flags.output, bytes);
}

// Several files keep their names: retrieve.tsv gives retrieve-train.tsv.
absl::Status Split(const Flags& flags) {
  if (flags.lab.dev + flags.lab.test >= 1)
    return absl::UnavailableError("--dev and --test leave nothing to train on");
  std::vector<Gold> golds;
  for (const std::filesystem::path& file : flags.files) {
    ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(file));
  }
  std::map<std::filesystem::path, Gold> outputs;
  for (std::array<Gold, 3>& parts :
       SplitByFamily(golds, flags.lab.dev, flags.lab.test, flags.seed)) {
    const std::string prefix = golds.size() > 1 ? parts[0].path.stem().string() + "-" : "";
    for (size_t part = 0; part < parts.size(); ++part) {
      const std::filesystem::path path =
          flags.output / absl::StrCat(prefix, kSplitNames[part], ".tsv");
      if (std::filesystem::exists(path)) {
        return absl::AlreadyExistsError(
            absl::StrCat(path.string(), " is there already; name another folder"));
      }
      if (!outputs.emplace(path, std::move(parts[part])).second)
        return absl::UnavailableError("two of the files have the same name");
    }
  }
  for (const auto& [path, gold] : outputs) {
    ABSL_RETURN_IF_ERROR(WriteFile(path, gold.Text()));
    ABSL_RETURN_IF_ERROR(Print(absl::StrCat(path.string(), "\t", gold.items.size(), " inputs\n")));
  }
  return absl::OkStatus();
}

}  // namespace

Exit RunSplit(const Flags& flags) { return Report(Split(flags)); }
Exit RunBaseline(const Flags& flags) { return Report(Train(flags)); }

}  // namespace wordkin
