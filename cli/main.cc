// The command line: flags and help.
#include <tbb/global_control.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "cli/completion.h"
#include "cli/options.h"
#include "hybrid/threads.h"
#include "relations/paradigm.h"

namespace wordkin {
namespace {

CLI::App& AddLookup(CLI::App& app, Flags& flags) {
  using Labels = AttOptions::Labels;
  LookupFlags& own = flags.lookup;
  CLI::App& command =
      *app.add_subcommand("lookup", "Apply a transducer to the lines of standard input");
  command.add_option("FILE", own.file, "AT&T text, a compiled transducer, or a pack")->required();
  command.add_flag("--inverse", own.inverse, "Match the output tape, as flookup does without -i");
  AddChoice(command, "--format", own.weights, {{"foma", false}, {"hfst", true}},
            "Print as flookup does, or with weights as hfst-lookup does (foma)");
  command.add_flag("!-x,!--no-echo", own.echo, "Do not repeat the input");
  command.add_flag("-u,--unique", own.unique, "Print an output once, however many paths give it");
  command.add_option("-n,--top", own.top, "Only this many outputs, the lightest (all)")
      ->check(CLI::Range(1, INT32_MAX));
  CLI::Option* labels =
      AddChoice(command, "--labels", own.att.labels,
                {{"text", Labels::kText}, {"unicode", Labels::kUnicode}, {"bytes", Labels::kBytes}},
                "Labels are symbols, or numbers of code points or bytes (guessed)");
  command
      .add_option("--symbols,--isymbols", own.att.input_symbols,
                  "OpenFst's table for labels that are numbers")
      ->type_name("FILE")
      ->excludes(labels);
  command.add_option("--osymbols", own.att.output_symbols, "Another table for the output tape")
      ->type_name("FILE")
      ->excludes(labels);
  command
      .add_option("--compile", flags.output,
                  "Save the transducer here, compiled, and look nothing up")
      ->type_name("FILE");
  AddThreads(command, flags);
  command.footer("Example: echo cats | wordkin lookup analyser.att");
  return command;
}

CLI::App& AddAnnotate(CLI::App& app, Flags& flags) {
  CLI::App& command =
      AddCorpusCommand(app, "annotate", "Add word formation to the tokens of a corpus", flags);
  command
      .add_option("-o,--output", flags.output,
                  "A file, or a folder for one output each (standard output)")
      ->type_name("PATH");
  command.add_flag("--lderiv", flags.corpus.format.lderiv,
                   "In CoNLL-U, also give a derivative's parent as LDeriv");
  command.footer("Example: wordkin annotate --lang de corpus.conllu.xz -o annotated.conllu.zst");
  return command;
}

CLI::App& AddStats(CLI::App& app, Flags& flags) {
  CLI::App& command =
      AddCorpusCommand(app, "stats", "Count the rules and families of a corpus", flags);
  command.add_option("-o,--output", flags.output, "Write the table here (standard output)")
      ->type_name("FILE");
  AddChoice(command, "--table", flags.corpus.by_family, {{"rules", false}, {"families", true}},
            "The table to print, as TSV (rules)");
  command.add_option("--families", flags.corpus.families, "How many of the largest to list (100)")
      ->check(CLI::Range(1, INT32_MAX));
  command.add_option("--html", flags.corpus.page, "Also write a page with both tables and plots")
      ->type_name("FILE");
  command.footer("Example: wordkin stats --lang de corpus.conllu --html report.html");
  return command;
}

CLI::App& AddParent(CLI::App& app, Flags& flags) {
  CLI::App& command = AddEngineCommand(app, "parent", "Read and write the tables of PaReNT", flags);
  command.get_option("--lang")->required(false)->description(
      "The only language (each row's, or a guess)");
  command.add_flag("-i", flags.corpus.interactive, "Ask for one word at a time");
  command.add_option("--num_candidates", flags.corpus.format.candidates, "Answers to list (6)")
      ->check(CLI::Range(1, kMaxTop));
  command.add_option("--batch_size", "Has no effect");
  command.add_flag("--debug_mode", "Has no effect");
  command.callback([&flags] {
    if (flags.language.empty()) flags.language = kAuto;
    ReadCorpora(flags);
  });
  command.footer("Example: wordkin parent < lemmas.tsv > parents.tsv");
  return command;
}

Exit Main(int argc, char** argv) {
  Flags flags;
  flags.format = isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kTsv;
  CLI::App app("Derives words, and retrieves their parents.", "wordkin");
  app.set_version_flag("--version", "wordkin " WORDKIN_VERSION);
  app.require_subcommand(0, 1);

  CLI::App& retrieve = AddRowCommand(app, "retrieve", "Find the parents and class of words", flags);
  AddTop(retrieve, flags);
  AddOtherSystems(retrieve, flags);
  AddChoice(retrieve, "--show", flags.show,
            {{"parents", Show::kParents}, {"roots", Show::kRoots}, {"parts", Show::kParts}},
            "A word's parents, its roots, or all words on the way to those (parents)");
  AddReading(retrieve, flags);
  retrieve.footer("Example: wordkin retrieve --lang de Handschuh");

  CLI::App& derive = AddRowCommand(app, "derive", "Make words from bases and a slot", flags);
  AddTop(derive, flags);
  AddOtherSystems(derive, flags);
  derive.get_option("WORD")->needs(derive.add_option(
      "--slot", flags.slot, "The slot to fill; on standard input, base<TAB>slot"));
  derive.footer("Example: wordkin derive --lang en --slot RESULT corrode");

  CLI::App& paradigm =
      AddRowCommand(app, "paradigm", "Fill every slot of words, or leave a gap", flags);
  AddReading(paradigm, flags,
             absl::StrCat("Leave a gap for a form that is less sure (", kGapConfidence, ")"));
  paradigm.footer("Example: wordkin paradigm --lang en employ");

  CLI::App& tree = AddEngineCommand(app, "tree", "Trace words down to their roots", flags);
  AddChoice(tree, "--format", flags.drawing,
            {{"text", Drawing::kText},
             {"json", Drawing::kJson},
             {"jsonl", Drawing::kJson},
             {"dot", Drawing::kDot},
             {"svg", Drawing::kSvg}},
            "Output format (text)");
  AddReading(tree, flags);
  AddWords(tree, flags);
  tree.footer("Example: wordkin tree --lang de Krankenhausverwaltung");

  CLI::App& family = AddRowCommand(app, "family", "List the words that share a word's root", flags);
  AddReading(family, flags);
  family.footer("Example: wordkin family --lang en unhappiness");

  CLI::App& network =
      AddEngineCommand(app, "network", "Link a word list, in DeriNet 2 format", flags);
  network.add_option("FILE", flags.file, "One word a line (standard input)");
  network.add_option("-o,--output", flags.output, "Write the network here (standard output)")
      ->type_name("FILE");
  AddReading(network, flags);
  network.footer("Example: wordkin network --lang cs words.txt -o network.tsv");

  const CLI::App& annotate = AddAnnotate(app, flags);
  const CLI::App& stats = AddStats(app, flags);
  const CLI::App& parent = AddParent(app, flags);

  CLI::App& eval = AddEngineCommand(app, "eval", "Score a system against a gold file", flags);
  eval.add_option("FILE", flags.file, "Gold file of either task")->required();
  AddChoice(eval, "--format", flags.format, {{"table", Format::kTable}, {"json", Format::kJson}},
            "Output format (table)");
  eval.add_option("--errors", flags.output, "Write the wrong answers here, as TSV")
      ->type_name("FILE");
  eval.add_flag("--coverage", flags.coverage,
                "Also measure how often the answer is in the lattice");
  eval.add_flag("--gaps", flags.gaps, "Also score the gaps of the bases' paradigms");
  AddReading(eval, flags);
  AddOtherSystems(eval, flags);

  const CLI::App& lookup = AddLookup(app, flags);

  CLI::App& test = *app.add_subcommand("grammar", "Work on a grammar")
                        ->require_subcommand(1)
                        ->add_subcommand("test", "Compile a grammar and check its examples");
  test.add_option("FILE", flags.files, "The grammar's files, in order")->required();

  CLI::App& pack = AddPackCommand(app, "pack", "Compile a pack", flags);
  pack.add_option("-o,--output", flags.output, "Folder for LANG.pack")
      ->type_name("DIR")
      ->required();

  CLI::App& train = AddPackCommand(app, "train", "Train a pack's induced rules and weights", flags);
  train.add_option("--data", flags.data, "Folder of the data files (DIR)")->type_name("DIR");
  train.add_option("--checkpoints", flags.checkpoints, "Folder to resume from (DIR/checkpoints)")
      ->type_name("DIR");
  train.add_option("--seed", flags.seed, "Seed of all random choices (1)");
  AddThreads(train, flags);
  AddDevice(train, flags);

  train.footer("Example: wordkin train my-pack --lexicon words.tsv");
  pack.footer("Example: wordkin pack my-pack --lexicon words.tsv -o packs");
  test.footer("Example: wordkin grammar test my-pack/my.rules");
  eval.footer("Example: wordkin eval --lang de gold.tsv");

  Command run;
  AddResearchCommands(app, flags, run);

  const CLI::App& completion =
      *app.add_subcommand("completion", "Print a script for bash or zsh that completes commands")
           ->footer("Example: source <(wordkin completion)");
  app.footer("Example: wordkin retrieve --lang de Handschuh\nEach command has its own --help.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  // Work in parallel has more of it inside.
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    CountThreads(flags.engine.threads));
  const std::pair<const CLI::App&, EngineCommand> commands[] = {
      {retrieve, RunRetrieve}, {derive, RunDerive},     {paradigm, RunParadigm},
      {tree, RunTree},         {family, RunFamily},     {network, RunNetwork},
      {eval, RunEval},         {annotate, RunAnnotate}, {stats, RunStats},
      {parent, RunParent}};
  for (const auto& [command, run] : commands) {
    if (command) return WithEngines(flags, run);
  }
  if (run) return run(flags);
  if (completion) return Report(Print(Completion(app)));
  if (lookup) return RunLookup(flags);
  if (test) return RunGrammarTest(flags);
  if (pack) return RunPack(flags);
  if (train) return RunTrain(flags);
  std::fputs(app.help().c_str(), stderr);
  return kBadUsage;
}

}  // namespace
}  // namespace wordkin

int main(int argc, char** argv) {
  try {
    return wordkin::Main(argc, argv);
  } catch (const std::exception& error) {
    return wordkin::Report(absl::InternalError(error.what()));
  }
}
