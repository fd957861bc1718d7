// The flags and help of the commands for experiments.
#include "baselines/perceptron.h"
#include "cli/options.h"

namespace wordkin {
namespace {

CLI::App& AddBaseline(CLI::App& app, Flags& flags) {
  BaselineOptions& own = flags.baseline;
  CLI::App& command = *app.add_subcommand("baseline", "Train a system to compare wordkin with");
  std::vector<std::pair<std::string, Baseline>> kinds;
  for (const std::string_view name : kBaselineNames) {
    kinds.emplace_back(name, static_cast<Baseline>(kinds.size()));
  }
  AddChoice(command, "KIND", own.kind, kinds, "The system")->required();
  command.add_option("GOLD", flags.words, "Gold files of either task, each as FILE or LANG=FILE")
      ->required();
  command.add_option("--lang", flags.language, "The language of the files that name none");
  command.add_option("-o,--output", flags.output, "The trained system, for --system")
      ->type_name("FILE")
      ->required();
  command.add_option("--epochs", own.training.epochs, "Passes over the data (10; gru 20, parent 18)")
      ->check(CLI::Range(1, 10000));
  command.add_option("--window", own.window, "Letters that the perceptron sees on each side (3)")
      ->check(CLI::Range(0, kMaxWindow));
  command.add_option("--hidden", own.hidden, "A network's width (gru 100, parent 256)")
      ->check(CLI::Range(2, kMaxTranslatorHidden))
      ->check([](const std::string& text) { return text.back() % 2 == 0 ? "" : "expected an even number"; });
  command.add_option("--subwords", own.subwords, "The most that parent learns (1000)")
      ->check(CLI::Range(1, 1000000));
  command.add_flag("--bfloat16", own.bfloat16,
                   "Train in 16 bits, which is faster on a processor that has them");
  command.add_option("--checkpoint", flags.checkpoints, "A file for a network to resume from")
      ->type_name("FILE");
  AddSeed(command, flags);
  AddDevice(command, flags);
  command.footer("Example: wordkin baseline gru --lang en train.tsv -o gru.model");
  return command;
}

}  // namespace

void AddResearchCommands(CLI::App& app, Flags& flags, Command& run) {
  Runs(AddBaseline(app, flags), RunBaseline, run);
}

}  // namespace wordkin
