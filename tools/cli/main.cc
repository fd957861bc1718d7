// The command line: flags and help.
#include <tbb/global_control.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "tools/cli/completion.h"
#include "tools/cli/options.h"
#include "hybrid/threads.h"
#include "relations/genealogy.h"
#include "relations/paradigm.h"

namespace wordkin {
namespace {

CLI::App& AddLookup(CLI::App& app, Flags& flags) {
  LookupFlags& own = flags.lookup;
  CLI::App& command =
      *app.add_subcommand("lookup", "Apply a transducer to the lines of standard input");
  AddTransducer(command, flags, "AT&T text, a file of OpenFst, a compiled transducer, or a pack");
  command.add_flag("--inverse", own.inverse, "Match the output tape, as flookup does without -i");
  AddChoice(command, "--format", own.weights, {{"foma", false}, {"hfst", true}},
            "Print as flookup does, or with weights as hfst-lookup does (foma)");
  command.add_flag("!-x,!--no-echo", own.echo, "Do not repeat the input");
  command.add_flag("-u,--unique", own.unique, "Print an output once, however many paths give it");
  command.add_option("-n,--top", own.top, "Only this many outputs, the lightest (all)")
      ->check(CLI::Range(1, INT32_MAX));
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
  command
      .add_option("-o,--output", flags.output,
                  "Write the table here, as CSV if the name says so (standard output)")
      ->type_name("FILE");
  AddChoice(command, "--table", flags.corpus.by_family, {{"rules", false}, {"families", true}},
            "The table to print (rules)");
  command.add_option("--families", flags.corpus.families, "How many of the largest to list (100)")
      ->check(CLI::Range(1, INT32_MAX));
  command.add_option("--html", flags.corpus.page, "Also write a page with both tables and plots")
      ->type_name("FILE");
  command.footer("Example: wordkin stats --lang de corpus.conllu --html report.html");
  return command;
}

CLI::App& AddParent(CLI::App& app, Flags& flags) {
  CLI::App& command = AddEngineCommand(app, "parent", "Read and write the tables of PaReNT", flags);
  command.get_option("--lang")->description("The only language (each row's, or a guess)");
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

  Command run;
  CLI::App& retrieve =
      Runs(AddRowCommand(app, "retrieve", "Find the parents and class of words", flags),
           OnEngines(RunRetrieve), run);
  AddTop(retrieve, flags);
  AddOtherSystems(retrieve, flags);
  AddChoice(retrieve, "--show", flags.show,
            {{"parents", Show::kParents}, {"roots", Show::kRoots}, {"parts", Show::kParts}},
            "A word's parents, its roots, or all words on the way to those (parents)");
  AddReading(retrieve, flags);
  retrieve.footer("Example: wordkin retrieve --lang de Handschuh");

  CLI::App& derive = Runs(AddRowCommand(app, "derive", "Make words from bases and a slot", flags),
                          OnEngines(RunDerive), run);
  AddTop(derive, flags);
  AddOtherSystems(derive, flags);
  derive.get_option("WORD")->needs(derive.add_option(
      "--slot", flags.slot, "The slot to fill; on standard input, base<TAB>slot"));
  derive.footer("Example: wordkin derive --lang en --slot RESULT corrode");

  CLI::App& paradigm =
      Runs(AddRowCommand(app, "paradigm", "Fill every slot of words, or leave a gap", flags),
           OnEngines(RunParadigm), run);
  AddReading(paradigm, flags,
             absl::StrCat("Leave a gap for a form that is less sure (", kGapConfidence, ")"));
  paradigm.footer("Example: wordkin paradigm --lang en employ");

  const std::string link_doubt =
      absl::StrCat("Leave a word whole if its split is less sure (beyond a core, ", kSureLink, ")");
  CLI::App& tree = Runs(AddEngineCommand(app, "tree", "Trace words down to their roots", flags),
                        OnEngines(RunTree), run);
  AddChoice(tree, "--format", flags.drawing,
            {{"text", Drawing::kText},
             {"json", Drawing::kJson},
             {"jsonl", Drawing::kJson},
             {"dot", Drawing::kDot},
             {"svg", Drawing::kSvg}},
            "Output format (text)");
  AddReading(tree, flags, link_doubt);
  AddWords(tree, flags);
  tree.footer("Example: wordkin tree --lang de Krankenhausverwaltung");

  CLI::App& family =
      Runs(AddRowCommand(app, "family", "List the words that share a word's root", flags),
           OnEngines(RunFamily), run);
  AddReading(family, flags, link_doubt);
  family.footer("Example: wordkin family --lang en unhappiness");

  CLI::App& network =
      Runs(AddEngineCommand(app, "network", "Link a word list, in DeriNet 2 format", flags),
           OnEngines(RunNetwork), run);
  CLI::Option* list = network.add_option("FILE", flags.file, "One word a line (standard input)");
  network
      .add_flag("--core", flags.whole_core, "Link the words of the pack's core, and read no list")
      ->excludes(list, "--no-core");
  network.add_option("-o,--output", flags.output, "Write the network here (standard output)")
      ->type_name("FILE");
  AddReading(network, flags, link_doubt);
  network.footer("Example: wordkin network --lang cs words.txt -o network.tsv");

  Runs(AddAnnotate(app, flags), OnEngines(RunAnnotate), run);
  Runs(AddStats(app, flags), OnEngines(RunStats), run);
  Runs(AddParent(app, flags), OnEngines(RunParent), run);

  Runs(AddLookup(app, flags), RunLookup, run);

  AddAuthoringCommands(app, flags, run);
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
  SayNotes();
  GuardOutputs();
  if (run) return run(flags);
  if (completion) return Report(Print(Completion(app)));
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
