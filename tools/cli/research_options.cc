// The flags and help of the commands for experiments.
#include "tools/eval/baselines/perceptron.h"
#include "tools/cli/options.h"

namespace wordkin {
namespace {

std::vector<std::pair<std::string, Baseline>> Baselines() {
  std::vector<std::pair<std::string, Baseline>> kinds;
  for (const std::string_view name : kBaselineNames) {
    kinds.emplace_back(name, static_cast<Baseline>(kinds.size()));
  }
  return kinds;
}

CLI::App& AddEval(CLI::App& app, Flags& flags) {
  constexpr int kMostSystems = 100;
  Experiments& experiments = flags.lab.experiments;
  CLI::App& eval = AddEngineCommand(app, "eval", "Score and compare systems on gold files", flags);
  eval.add_option("FILE", flags.file, "Gold file of either task, or a study in TOML")->required();
  AddOtherSystems(eval, flags, kMostSystems);
  AddChoice(eval, "--format", flags.format, {{"table", Format::kTable}, {"json", Format::kJson}},
            "Output format (table)");
  eval.add_option("--errors", flags.output, "Write the first system's wrong answers here, as TSV")
      ->type_name("FILE");
  eval.add_flag("--coverage", flags.coverage,
                "Also measure how often the answer is in the lattice");
  eval.add_flag("--gaps", flags.gaps, "Also score the gaps of the bases' paradigms");
  AddReading(eval, flags);
  eval.add_option("--train", flags.files, "A training file, to look for overlap (those of --pack)")
      ->type_name("FILE")
      ->allow_extra_args(false);
  CLI::Option* report = eval.add_option("--report", flags.lab.report,
                                        "Write a page, JSON, TSV and LaTeX into this folder")
                            ->type_name("DIR");
  CLI::Option* curve = eval.add_option("--curve", experiments.curve,
                                       "Train --pack again on this many examples: 100,300,1000")
                           ->delimiter(',')
                           ->allow_extra_args(false)
                           ->check(CLI::Range(1, INT32_MAX))
                           ->needs(report);
  eval.add_option("--baseline", experiments.baselines, "Put this baseline on the curve too")
      ->transform(
          CLI::CheckedTransformer(Baselines()).description("{frequent,perceptron,gru,parent}"))
      ->type_name("KIND")
      ->allow_extra_args(false)
      ->needs(curve);
  eval.add_flag("--ablations", experiments.ablations,
                "Train --pack again without each of its parts")
      ->needs(report);
  AddSeed(eval, flags);
  eval.footer(
      "Example: wordkin eval --lang de gold.tsv --system hybrid --system theirs.tsv --report out");
  return eval;
}

CLI::App& AddSplit(CLI::App& app, Flags& flags) {
  CLI::App& split =
      *app.add_subcommand("split", "Divide gold files into parts that share no family");
  split.add_option("GOLD", flags.files, "Gold files of either task, in one language")->required();
  split.add_option("-o,--output", flags.output, "Folder for train.tsv, dev.tsv and test.tsv")
      ->type_name("DIR")
      ->required();
  split.add_option("--dev", flags.lab.dev, "The share of inputs for dev (0.1)")->check(CheckShare);
  split.add_option("--test", flags.lab.test, "The share for test (0.2)")->check(CheckShare);
  AddSeed(split, flags);
  split.footer("Example: wordkin split gold.tsv -o splits");
  return split;
}

CLI::App& AddBaseline(CLI::App& app, Flags& flags) {
  BaselineOptions& own = flags.baseline;
  CLI::App& command = *app.add_subcommand("baseline", "Train a system to compare wordkin with");
  AddChoice(command, "KIND", own.kind, Baselines(), "The system")->required();
  command.add_option("GOLD", flags.words, "Gold files of either task, each as FILE or LANG=FILE")
      ->required();
  command.add_option("--lang", flags.language, "The language of the files that name none");
  command.add_option("-o,--output", flags.output, "The trained system, for --system")
      ->type_name("FILE")
      ->required();
  command
      .add_option("--epochs", own.training.epochs, "Passes over the data (10; gru 20, parent 18)")
      ->check(CLI::Range(1, 10000));
  command.add_option("--window", own.window, "Letters that the perceptron sees on each side (3)")
      ->check(CLI::Range(0, kMaxWindow));
  command.add_option("--hidden", own.hidden, "A network's width (gru 100, parent 256)")
      ->check(CLI::Range(2, kMaxTranslatorHidden))
      ->check([](const std::string& text) {
        return text.back() % 2 == 0 ? "" : "expected an even number";
      });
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
  Runs(AddEval(app, flags), RunEval, run);
  Runs(AddSplit(app, flags), RunSplit, run);
  Runs(AddBaseline(app, flags), RunBaseline, run);
}

}  // namespace wordkin
