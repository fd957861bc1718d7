// The commands for experiments: `baseline` and `split`.
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/cli/commands.h"
#include "tools/eval/split.h"

namespace wordkin {
namespace {

absl::Status Train(const Flags& flags) {
  std::vector<TextPair> pairs;
  for (const std::string& argument : flags.words) {
    const auto [language, file] = SplitName(argument, flags.language);
    if (language.empty()) {
      return absl::UnavailableError("give the language with --lang, or each file as LANG=FILE");
    }
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(file));
    gold.TellOfWrongRows();
    AddPairs(gold, language, pairs);
  }
  ABSL_RETURN_IF_ERROR(CheckOutput(flags.output));
  ABSL_RETURN_IF_ERROR(flags.checkpoints.empty() ? absl::OkStatus()
                                                 : CheckOutput(flags.checkpoints));
  BaselineOptions options = flags.baseline;
  options.training.seed = flags.seed;
  options.training.checkpoint = flags.checkpoints;
  options.training.progress = [](int epoch, double loss) {
    absl::FPrintF(stderr, "epoch %d, loss %.3f\n", epoch, loss);
  };
  ABSL_ASSIGN_OR_RETURN(options.training.cuda, UsesCuda(flags.engine.device));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, TrainBaseline(pairs, options));
  return WriteOutput(flags.output, bytes);
}

// Several files keep their names: retrieve.tsv gives retrieve-train.tsv.
absl::Status Split(const Flags& flags) {
  if (flags.lab.dev + flags.lab.test >= 1)
    return absl::UnavailableError("--dev and --test leave nothing to train on");
  std::vector<Gold> golds;
  for (const std::filesystem::path& file : flags.files) {
    ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(file));
  }
  FileSet files;
  std::map<std::filesystem::path, size_t> sizes;
  for (std::array<Gold, 3>& parts :
       SplitByFamily(golds, flags.lab.dev, flags.lab.test, flags.seed)) {
    const std::string prefix = golds.size() > 1 ? parts[0].path.stem().string() + "-" : "";
    for (size_t part = 0; part < parts.size(); ++part) {
      const std::filesystem::path path =
          flags.output / absl::StrCat(prefix, kSplitNames[part], ".tsv");
      if (!files.emplace(path, parts[part].Text()).second)
        return absl::UnavailableError("two of the files have the same name");
      sizes[path] = parts[part].items.size();
    }
  }
  ABSL_RETURN_IF_ERROR(CreateFileSet(flags.output, files, /*alone=*/false));
  for (const auto& [path, size] : sizes)
    ABSL_RETURN_IF_ERROR(Print(absl::StrCat(path.string(), "\t", size, " inputs\n")));
  return absl::OkStatus();
}

}  // namespace

Exit RunSplit(const Flags& flags) { return Report(Split(flags)); }
Exit RunBaseline(const Flags& flags) { return Report(Train(flags)); }

}  // namespace wordkin
