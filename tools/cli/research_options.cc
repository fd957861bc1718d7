// The flags and help of the commands for experiments.
#include "tools/cli/options.h"
#include "tools/cli/research.h"
#include "tools/eval/baselines/perceptron.h"

namespace wordkin {
namespace {

std::vector<std::pair<std::string, Baseline>> Baselines() {
  std::vector<std::pair<std::string, Baseline>> kinds;
  for (const std::string_view name : kBaselineNames) {
    kinds.emplace_back(name, static_cast<Baseline>(kinds.size()));
  }
  return kinds;
}

void AddEval(Commands& commands) {
  constexpr int kMostSystems = 100;
  auto [command, args] =
      commands.Add("eval", RunEval, "Score and compare systems on gold files",
                   "--lang de gold.tsv --system hybrid --system theirs.tsv --report out");
  Experiments& experiments = args.experiments;
  AddEngine(command, args);
  command.add_option("FILE", args.file, "Gold file of either task, or a study in TOML")->required();
  AddOtherSystems(command, args.options, args.systems, kMostSystems);
  AddChoice(command, "--format", args.json, {{"table", false}, {"json", true}},
            "Output format (table)");
  command
      .add_option("--errors", args.errors, "Write the first system's wrong answers here, as TSV")
      ->type_name("FILE");
  command.add_flag("--coverage", args.coverage,
                   "Also measure how often the answer is in the lattice");
  command.add_flag("--gaps", args.gaps, "Also score the gaps of the bases' paradigms");
  AddReading(command, args.options);
  command
      .add_option("--train", args.train, "A training file, to look for overlap (those of --pack)")
      ->type_name("FILE")
      ->allow_extra_args(false);
  CLI::Option* report =
      command
          .add_option("--report", args.report, "Write a page, JSON, TSV and LaTeX into this folder")
          ->type_name("DIR");
  CLI::Option* curve = command
                           .add_option("--curve", experiments.curve,
                                       "Train --pack again on this many examples: 100,300,1000")
                           ->delimiter(',')
                           ->allow_extra_args(false)
                           ->check(CLI::Range(1, INT32_MAX))
                           ->needs(report);
  command.add_option("--baseline", experiments.baselines, "Put this baseline on the curve too")
      ->transform(
          CLI::CheckedTransformer(Baselines()).description("{frequent,perceptron,gru,parent}"))
      ->type_name("KIND")
      ->allow_extra_args(false)
      ->needs(curve);
  command
      .add_flag("--ablations", experiments.ablations,
                "Train --pack again without each of its parts")
      ->needs(report);
  AddSeed(command, args.seed);
}

void AddSplit(Commands& commands) {
  auto [command, args] = commands.Add(
      "split", RunSplit, "Divide gold files into parts that share no family", "gold.tsv -o splits");
  command.add_option("GOLD", args.files, "Gold files of either task, in one language")->required();
  AddOutput(command, args.output, "Folder for train.tsv, dev.tsv and test.tsv", "DIR")->required();
  command.add_option("--dev", args.dev, "The share of inputs for dev (0.1)")->check(CheckShare);
  command.add_option("--test", args.test, "The share for test (0.2)")->check(CheckShare);
  AddSeed(command, args.seed);
}

void AddBaseline(Commands& commands) {
  auto [command, args] =
      commands.Add("baseline", RunBaseline, "Train a system to compare wordkin with",
                   "gru --lang en train.tsv -o gru.model");
  BaselineOptions& own = args.options;
  AddChoice(command, "KIND", own.kind, Baselines(), "The system")->required();
  command.add_option("GOLD", args.gold, "Gold files of either task, each as FILE or LANG=FILE")
      ->required();
  command.add_option("--lang", args.language, "The language of the files that name none");
  AddOutput(command, args.output, "The trained system, for --system")->required();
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
  command
      .add_option("--checkpoint", own.training.checkpoint, "A file for a network to resume from")
      ->type_name("FILE");
  AddSeed(command, own.training.seed);
  AddDevice(command, args.device);
}

}  // namespace

void AddResearchCommands(Commands commands) {
  for (const auto add : {AddEval, AddSplit, AddBaseline}) add(commands);
}

}  // namespace wordkin
