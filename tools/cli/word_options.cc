// The flags and help of the commands that answer words.
#include "absl/strings/str_cat.h"
#include "relations/genealogy.h"
#include "relations/paradigm.h"
#include "tools/cli/options.h"
#include "tools/cli/relatives.h"

namespace wordkin {
namespace {

void AddWords(CLI::App& command, std::vector<std::string>& words) {
  command.add_option("WORD", words, "Words; without any, lines of standard input");
}

void AddRows(CLI::App& command, RowArguments& args) {
  AddEngine(command, args);
  args.style.format = UsualFormat();
  AddChoice(command, "--format", args.style.format,
            {{"table", Format::kTable}, {"tsv", Format::kTsv}, {"jsonl", Format::kJsonl}},
            "Output format (table on a terminal, else tsv)");
  command.add_flag("--header", args.style.header, "Start TSV with the names of its columns");
  AddWords(command, args.words);
}

void AddQuery(CLI::App& command, QueryArguments& args) {
  AddRows(command, args);
  command.add_option("--top", args.options.top, "Answers for each word (1)")
      ->check(CLI::Range(1, kMaxTop));
  AddOtherSystems(command, args.options, args.systems, 1);
}

void AddLinking(CLI::App& command, Options& options) {
  AddReading(command, options,
             absl::StrCat("Leave a word whole if its split is less sure (beyond a core, ",
                          kSureLink, ")"));
}

void AddRetrieve(Commands& commands) {
  auto [command, args] = commands.Add("retrieve", RunQueries, "Find the parents and class of words",
                                      "--lang de Handschuh");
  AddQuery(command, args);
  AddChoice(command, "--show", args.show,
            {{"parents", Show::kParents}, {"roots", Show::kRoots}, {"parts", Show::kParts}},
            "A word's parents, its roots, or all words on the way to those (parents)");
  AddReading(command, args.options);
}

void AddDerive(Commands& commands) {
  auto [command, args] = commands.Add("derive", RunQueries, "Make words from bases and a slot",
                                      "--lang en --slot RESULT corrode");
  args.task = Task::kDerive;
  AddQuery(command, args);
  command.get_option("WORD")->needs(command.add_option(
      "--slot", args.slot, "The slot to fill; on standard input, base<TAB>slot"));
}

void AddParadigm(Commands& commands) {
  auto [command, args] = commands.Add(
      "paradigm", RunParadigm, "Fill every slot of words, or leave a gap", "--lang en employ");
  AddRows(command, args);
  AddReading(command, args.options,
             absl::StrCat("Leave a gap for a form that is less sure (", kGapConfidence, ")"));
}

void AddTree(Commands& commands) {
  auto [command, args] = commands.Add("tree", RunTree, "Trace words down to their roots",
                                      "--lang de Krankenhausverwaltung");
  AddEngine(command, args);
  AddChoice(command, "--format", args.drawing,
            {{"text", Drawing::kText},
             {"json", Drawing::kJson},
             {"jsonl", Drawing::kJson},
             {"dot", Drawing::kDot},
             {"svg", Drawing::kSvg}},
            "Output format (text)");
  AddLinking(command, args.options);
  AddWords(command, args.words);
}

void AddFamily(Commands& commands) {
  auto [command, args] = commands.Add(
      "family", RunFamily, "List the words that share a word's root", "--lang en unhappiness");
  AddRows(command, args);
  AddLinking(command, args.options);
}

void AddNetwork(Commands& commands) {
  auto [command, args] =
      commands.Add("network", RunNetwork, "Link a word list, in DeriNet 2 format",
                   "--lang cs words.txt -o network.tsv");
  AddEngine(command, args);
  CLI::Option* list = command.add_option("FILE", args.file, "One word a line (standard input)");
  command
      .add_flag("--core", args.whole_core, "Link the words of the pack's core, and read no list")
      ->excludes(list, "--no-core");
  AddOutput(command, args.output, "Write the network here (standard output)");
  AddLinking(command, args.options);
}

}  // namespace

void AddWordCommands(Commands commands) {
  for (const auto add : {AddRetrieve, AddDerive, AddParadigm, AddTree, AddFamily, AddNetwork})
    add(commands);
}

}  // namespace wordkin
