// The commands for those who make packs: `grammar test`, `train` and `pack`.
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/commands.h"
#include "fst/examples.h"
#include "text/file.h"
#include "training/train.h"

namespace wordkin {
namespace {

absl::StatusOr<ExampleReport> TestGrammar(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Syntax syntax, ReadGrammar(flags.files));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, CompileGrammar(syntax));
  ABSL_ASSIGN_OR_RETURN(const Grammar grammar, Grammar::Parse(bytes));
  return CheckExamples(syntax, grammar);
}

absl::Status WritePack(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Manifest manifest, Manifest::Read(flags.file));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, CompilePack(manifest, flags.lexicon));
  return WriteFile(flags.output / (manifest.language + ".pack"), bytes);
}

absl::Status Train(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Manifest manifest, Manifest::Read(flags.file));
  return TrainPack(
      manifest,
      {.data = flags.data.empty() ? flags.file : flags.data,
       .lexicon = flags.lexicon,
       .checkpoints = flags.checkpoints.empty() ? flags.file / "checkpoints" : flags.checkpoints,
       .seed = flags.seed,
       .threads = flags.engine.threads,
       .device = flags.engine.device,
       .progress = [](std::string_view line) { absl::FPrintF(stderr, "%s\n", line); }});
}

}  // namespace

Exit RunGrammarTest(const Flags& flags) {
  const absl::StatusOr<ExampleReport> report = TestGrammar(flags);
  if (!report.ok()) return Report(report.status());
  for (const std::string& failure : report->failures) Report(absl::InvalidArgumentError(failure));
  const Exit exit = Report(
      Print(absl::StrCat(report->passed, " passed, ", report->failures.size(), " failed\n")));
  return report->failures.empty() ? exit : kBadData;
}

Exit RunPack(const Flags& flags) { return Report(WritePack(flags)); }
Exit RunTrain(const Flags& flags) { return Report(Train(flags)); }

}  // namespace wordkin
