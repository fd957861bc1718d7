#include "tools/cli/research.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/cli/outputs.h"
#include "tools/eval/split.h"

namespace wordkin {
namespace {

absl::Status Train(const BaselineArguments& args) {
  std::vector<TextPair> pairs;
  for (const std::string& argument : args.gold) {
    const auto [language, file] = SplitName(argument, args.language);
    if (language.empty()) {
      return absl::UnavailableError("give the language with --lang, or each file as LANG=FILE");
    }
    ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(file));
    gold.TellOfWrongRows();
    AddPairs(gold, language, pairs);
  }
  ABSL_RETURN_IF_ERROR(CheckOutput(args.output));
  ABSL_RETURN_IF_ERROR(args.options.training.checkpoint.empty()
                           ? absl::OkStatus()
                           : CheckOutput(args.options.training.checkpoint));
  BaselineOptions options = args.options;
  options.training.progress = [](int epoch, double loss) {
    absl::FPrintF(stderr, "epoch %d, loss %.3f\n", epoch, loss);
  };
  ABSL_ASSIGN_OR_RETURN(options.training.cuda, UsesCuda(args.device));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, TrainBaseline(pairs, options));
  return WriteOutput(args.output, bytes);
}

// Several files keep their names: retrieve.tsv gives retrieve-train.tsv.
absl::Status Split(const SplitArguments& args) {
  if (args.dev + args.test >= 1)
    return absl::UnavailableError("--dev and --test leave nothing to train on");
  std::vector<Gold> golds;
  for (const std::filesystem::path& file : args.files) {
    ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(file));
  }
  FileSet files;
  std::map<std::filesystem::path, size_t> sizes;
  for (std::array<Gold, 3>& parts : SplitByFamily(golds, args.dev, args.test, args.seed)) {
    const std::string prefix = golds.size() > 1 ? parts[0].path.stem().string() + "-" : "";
    for (size_t part = 0; part < parts.size(); ++part) {
      const std::filesystem::path path =
          args.output / absl::StrCat(prefix, kSplitNames[part], ".tsv");
      if (!files.emplace(path, parts[part].Text()).second)
        return absl::UnavailableError("two of the files have the same name");
      sizes[path] = parts[part].items.size();
    }
  }
  ABSL_RETURN_IF_ERROR(CreateFileSet(args.output, files, /*alone=*/false));
  for (const auto& [path, size] : sizes)
    ABSL_RETURN_IF_ERROR(Print(absl::StrCat(path.string(), "\t", size, " inputs\n")));
  return absl::OkStatus();
}

}  // namespace

Exit RunSplit(const SplitArguments& args) { return Report(Split(args)); }
Exit RunBaseline(const BaselineArguments& args) { return Report(Train(args)); }

}  // namespace wordkin
