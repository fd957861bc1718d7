// The commands for experiments: `baseline` and `split`.
#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "baselines/baseline.h"
#include "cli/commands.h"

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
  ABSL_ASSIGN_OR_RETURN(options.training.cuda, UsesCuda(flags.engine.device, /*worth_it=*/false));
  ABSL_ASSIGN_OR_RETURN(const std::string bytes, TrainBaseline(pairs, options));
  return WriteFile(flags.output, bytes);
}

}  // namespace

Exit RunBaseline(const Flags& flags) { return Report(Train(flags)); }

}  // namespace wordkin
