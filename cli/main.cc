// The command line: flags and help.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "cli/commands.h"
#include "relations/paradigm.h"

namespace wordkin {
namespace {

// An option that takes one of the names, and sets the value that goes with it.
template <class Value>
CLI::Option* AddChoice(CLI::App& command, const std::string& flag, Value& value,
                       const std::vector<std::pair<std::string, Value>>& choices,
                       const std::string& help) {
  std::vector<std::string> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  const auto set = [&value, choices](const std::string& name) {
    value = std::ranges::find(choices, name, &std::pair<std::string, Value>::first)->second;
  };
  return command.add_option_function<std::string>(flag, set, help)->check(CLI::IsMember(names));
}

void AddThreads(CLI::App& command, Flags& flags) {
  command.add_option("--threads", flags.engine.threads, "Threads to use (one for each core)")
      ->check(CLI::Range(1, 4096));
}

void AddDevice(CLI::App& command, Flags& flags) {
  AddChoice(command, "--device", flags.engine.device,
            {{"auto", Device::kAuto}, {"cpu", Device::kCpu}, {"cuda", Device::kCuda}},
            "Where the network runs (auto: a GPU for a job that repays it)");
}

CLI::App& AddEngineCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("--lang", flags.language, "Language code: " WORDKIN_LANGUAGES "; or auto")
      ->required();
  command.add_option("--pack", flags.pack, "Folder that holds LANG.pack (the built-in packs)")
      ->type_name("DIR");
  AddChoice(command, "--system", flags.options.system,
            {{"hybrid", System::kHybrid}, {"fst", System::kFst}, {"neural", System::kNeural}},
            "Which halves of the engine answer (hybrid)");
  AddChoice(command, "--backend", flags.engine.backend,
            {{"int8", EngineOptions::Backend::kInt8},
             {"torch", EngineOptions::Backend::kTorch},
             {"half", EngineOptions::Backend::kHalf}},
            "What runs the network (int8 on a CPU, half on a GPU)");
  AddDevice(command, flags);
  command.add_option("--known", flags.engine.known, "Your own words and analyses")
      ->type_name("FILE");
  AddThreads(command, flags);
  command.add_flag("!--no-cache", flags.engine.cache, "Do not remember answers");
  return command;
}

// For the commands that read words as they come.
void AddReading(CLI::App& command, Flags& flags, const std::string& doubt) {
  command.add_flag("--lemmas", flags.options.lemmas, "The words are dictionary forms already");
  const auto in_range = [](const std::string& text) {
    float value = 0;
    return absl::SimpleAtof(text, &value) && value >= 0 && value <= 1
               ? ""
               : "expected a number from 0 to 1";
  };
  command.add_option("--min-confidence", flags.options.min_confidence, doubt)->check(in_range);
}

void AddWords(CLI::App& command, Flags& flags) {
  command.add_option("WORD", flags.words, "Words; without any, lines of standard input");
}

// A command that prints rows about each of its words.
CLI::App& AddRowCommand(CLI::App& app, const std::string& name, const std::string& help,
                        Flags& flags) {
  CLI::App& command = AddEngineCommand(app, name, help, flags);
  AddChoice(command, "--format", flags.format,
            {{"table", Format::kTable}, {"tsv", Format::kTsv}, {"jsonl", Format::kJsonl}},
            "Output format (table on a terminal, else tsv)");
  command.add_flag("--header", flags.header, "Start TSV with the names of its columns");
  AddWords(command, flags);
  return command;
}

void AddTop(CLI::App& command, Flags& flags) {
  command.add_option("--top", flags.options.top, "Answers for each word (1)")
      ->check(CLI::Range(1, kMaxTop));
}

CLI::App& AddPackCommand(CLI::App& app, const std::string& name, const std::string& help,
                         Flags& flags) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("DIR", flags.file, "Folder that holds pack.toml")->required();
  command.add_option("--lexicon", flags.lexicon, "Table of words (none)")->type_name("FILE");
  return command;
}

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

Exit Main(int argc, char** argv) {
  Flags flags;
  flags.format = isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kTsv;
  CLI::App app("Derives words, and retrieves their parents.", "wordkin");
  app.set_version_flag("--version", "wordkin " WORDKIN_VERSION);
  app.require_subcommand(0, 1);

  const std::string doubt = "Leave a word whole if its split is less sure (0)";

  CLI::App& retrieve = AddRowCommand(app, "retrieve", "Find the parents and class of words", flags);
  AddTop(retrieve, flags);
  AddChoice(retrieve, "--show", flags.show,
            {{"parents", Show::kParents}, {"roots", Show::kRoots}, {"parts", Show::kParts}},
            "A word's parents, its roots, or all words on the way to those (parents)");
  AddReading(retrieve, flags, doubt);
  retrieve.footer("Example: wordkin retrieve --lang de Handschuh");

  CLI::App& derive = AddRowCommand(app, "derive", "Make words from bases and a slot", flags);
  AddTop(derive, flags);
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
  AddReading(tree, flags, doubt);
  AddWords(tree, flags);
  tree.footer("Example: wordkin tree --lang de Krankenhausverwaltung");

  CLI::App& family = AddRowCommand(app, "family", "List the words that share a word's root", flags);
  AddReading(family, flags, doubt);
  family.footer("Example: wordkin family --lang en unhappiness");

  CLI::App& network =
      AddEngineCommand(app, "network", "Link a word list, in DeriNet 2 format", flags);
  network.add_option("FILE", flags.file, "One word a line (standard input)");
  network.add_option("-o,--output", flags.output, "Write the network here (standard output)")
      ->type_name("FILE");
  AddReading(network, flags, doubt);
  network.footer("Example: wordkin network --lang cs words.txt -o network.tsv");

  CLI::App& eval = AddEngineCommand(app, "eval", "Score a system against a gold file", flags);
  eval.add_option("FILE", flags.file, "Gold file of either task")->required();
  AddChoice(eval, "--format", flags.format, {{"table", Format::kTable}, {"json", Format::kJson}},
            "Output format (table)");
  eval.add_option("--errors", flags.output, "Write the wrong answers here, as TSV")
      ->type_name("FILE");
  eval.add_flag("--coverage", flags.coverage,
                "Also measure how often the answer is in the lattice");
  eval.add_flag("--gaps", flags.gaps, "Also score the gaps of the bases' paradigms");
  AddReading(eval, flags, doubt);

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

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  const std::pair<const CLI::App&, EngineCommand> commands[] = {
      {retrieve, RunRetrieve}, {derive, RunDerive},   {paradigm, RunParadigm}, {tree, RunTree},
      {family, RunFamily},     {network, RunNetwork}, {eval, RunEval}};
  for (const auto& [command, run] : commands) {
    if (command) return WithEngines(flags, run);
  }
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
