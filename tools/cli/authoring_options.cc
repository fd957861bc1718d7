// The flags and help of the commands for those who write rules and make packs.
#include "text/word.h"
#include "tools/cli/authoring.h"
#include "tools/cli/grammar.h"
#include "tools/cli/options.h"

namespace wordkin {
namespace {

constexpr char kWriteIt[] = "Write it here (standard output)";

void AddLexicon(CLI::App& command, std::filesystem::path& lexicon) {
  command.add_option("--lexicon", lexicon, "Word list or table (the manifest's)")
      ->type_name("FILE");
}

void AddData(CLI::App& command, std::filesystem::path& data) {
  command.add_option("--data", data, "Folder of the manifest's gold files (its own)")
      ->type_name("DIR");
}

void AddFolder(CLI::App& command, FolderArguments& args) {
  command.add_option("DIR", args.folder, "Folder that holds pack.toml")->required();
  AddLexicon(command, args.lexicon);
}

// Adds the options that the arguments' base has, and returns the command.
template <class Arguments>
Declared<Arguments> OnProject(Declared<Arguments> declared) {
  auto [command, args] = declared;
  command.add_option("FILE", args.paths, "A pack's folder or files of rules, and any gold files")
      ->required();
  AddLexicon(command, args.lexicon);
  AddData(command, args.data);
  if constexpr (std::derived_from<Arguments, TrialArguments>) {
    command.add_option("--words", args.words, "The words to try (those of the lexicon)")
        ->type_name("FILE");
  }
  return declared;
}

void AddChecks(Commands& grammar) {
  OnProject(grammar.Add("test", RunGrammarTest,
                        "Check a grammar's examples, and the rows of gold files",
                        "my.rules gold.tsv"));
  OnProject(grammar.Add("check", RunGrammarCheck,
                        "Find rules that never fire, are shadowed or overgenerate", "sv"));
  OnProject(grammar.Add("core", RunGrammarCore, "Check a pack's core against itself and the rules",
                        "sv"));
}

void AddCoverage(Commands& grammar) {
  auto [command, args] =
      OnProject(grammar.Add("coverage", RunGrammarCoverage,
                            "List the commonest words that no rule explains", "sv --min-length 8"));
  command.add_option("--top", args.top, "How many to list (20)")->check(CLI::Range(1, INT32_MAX));
  command.add_option("--min-length", args.shortest, "Leave out shorter words (1)")
      ->check(CLI::Range(1, kMaxWordLength));
}

void AddDiff(Commands& grammar) {
  auto [command, args] = OnProject(
      grammar.Add("diff", RunGrammarDiff, "List the answers that an edit changes", "old.rules sv"));
  args.style.format = UsualFormat();
  command.get_option("FILE")->expected(2, -1)->description(
      "The old grammar and the new, each a folder or a file; then any gold files");
}

void AddInduce(Commands& grammar) {
  auto [command, args] = OnProject(grammar.Add(
      "induce", RunGrammarInduce, "Suggest rules for the gold pairs that none makes", "sv"));
  command.add_option("--min-count", args.fewest, "The fewest pairs that make a rule (2)")
      ->check(CLI::Range(1, INT32_MAX));
  AddOutput(command, args.output, kWriteIt);
}

void AddWeigh(Commands& grammar) {
  auto [command, args] =
      OnProject(grammar.Add("weigh", RunGrammarWeigh,
                            "Learn the weights of the written rules from gold", "sv --in-place"));
  command.add_flag("--in-place", args.in_place, "Change the grammar's own file")
      ->excludes(AddOutput(command, args.output, kWriteIt));
}

void AddExport(Commands& grammar) {
  auto [command, args] = OnProject(grammar.Add("export", RunGrammarExport,
                                               "Write the rules as another toolkit's transducer",
                                               "sv --format foma -o sv.att"));
  AddChoice(
      command, "--format", args.format,
      {{"att", Toolkit::kHfst},
       {"hfst", Toolkit::kHfst},
       {"foma", Toolkit::kFoma},
       {"openfst", Toolkit::kOpenFst},
       {"far", Toolkit::kFar}},
      "AT&T text with weights (att, hfst) or without (foma), or OpenFst's binary files (att)");
  command.add_option("--slot", args.slot,
                     "The transducer that derives this slot (the one that retrieves)");
  AddOutput(command, args.output, kWriteIt);
}

void AddImport(Commands& grammar) {
  auto [command, args] =
      grammar.Add("import", RunGrammarImport, "Turn another toolkit's analyser into rules",
                  "theirs.att --pack sv");
  AddTransducer(command, args, "AT&T text, or a file or archive of OpenFst");
  command.add_option("--pack", args.pack, "Make them the imported rules of this pack")
      ->type_name("DIR")
      ->excludes(AddOutput(command, args.output, kWriteIt));
  command.add_flag("--inverse", args.options.inverse,
                   "The word is on the output tape (the tape without tags)");
  command
      .add_option("--separator", args.options.separators,
                  "A symbol between two parents (#, + and &)")
      ->allow_extra_args(false);
  command.add_option("--slot", args.options.slot, "The slot that its derivatives fill (none)");
  command.add_option("--name", args.options.name,
                     "What the names of its rules start with (imported)");
}

void AddGrammar(Commands& commands) {
  Commands grammar = commands.AddGroup("grammar", "Work on a grammar");
  for (const auto add :
       {AddChecks, AddCoverage, AddDiff, AddInduce, AddWeigh, AddExport, AddImport})
    add(grammar);
}

void AddExplain(Commands& commands) {
  auto [command, args] = commands.Add("explain", RunExplain, "Show why a word gets its answers",
                                      "--lang en baker --expect bake");
  AddEngine(command, args);
  command.add_option("WORD", args.word, "The word, or with --slot the base")->required();
  command.add_option("--slot", args.slot, "Explain the derivation of this slot");
  command.add_option("--expect", args.expected,
                     "Say why this is not the answer; spaces separate parents");
  command.add_option("--top", args.candidates, "The most candidates to show (all)")
      ->check(CLI::Range(1, INT32_MAX));
  command.add_flag("--lemmas", args.options.lemmas, "The word is a dictionary form already");
  AddChoice(command, "--format", args.json, {{"text", false}, {"json", true}},
            "Output format (text)");
}

void AddNew(Commands& commands) {
  auto [command, args] = commands.Add("new", RunNew, "Start the pack of a new language",
                                      "sv --words words.txt --pairs pairs.tsv");
  command.add_option("LANG", args.language, "The language's code")
      ->required()
      ->check([](const std::string& code) {
        return IsLanguageCode(code) && code != kAuto
                   ? ""
                   : "expected letters, digits and hyphens, as in sv or pt-BR, and not auto";
      });
  command.add_option("DIR", args.folder, "The folder to make (LANG)");
  command.add_option("--words", args.words, "Word list, with or without counts")->type_name("FILE");
  command.add_option("--pairs", args.pairs, "Gold file: ours, UniMorph, MorphyNet or DeriNet")
      ->type_name("FILE")
      ->allow_extra_args(false);
}

void AddStudio(Commands& commands) {
  auto [command, args] =
      commands.Add("studio", RunStudio, "Edit and try a pack's grammar in a browser", "sv");
  AddFolder(command, args);
  command.get_option("DIR")->check(CLI::ExistingDirectory);
  AddData(command, args.data);
  command.add_option("--port", args.port, "The port on 127.0.0.1 (any that is free)")
      ->check(CLI::Range(0, 65535));
}

void AddTrain(Commands& commands) {
  auto [command, args] = commands.Add("train", RunTrain, "Train a pack's induced rules and weights",
                                      "sv more-pairs.tsv");
  AddFolder(command, args);
  command.add_option("GOLD", args.gold, "Gold files to learn from, beside the manifest's");
  AddData(command, args.data);
  command.add_option("--checkpoints", args.checkpoints, "Folder to resume from (DIR/checkpoints)")
      ->type_name("DIR");
  AddSeed(command, args.seed);
  AddThreads(command, args.threads);
  AddDevice(command, args.device);
}

void AddPack(Commands& commands) {
  auto [command, args] =
      commands.Add("pack", RunPack, "Compile a pack into one file", "sv -o packs");
  AddFolder(command, args);
  AddOutput(command, args.output, "Folder for LANG.pack", "DIR")->required();
}

}  // namespace

void AddAuthoringCommands(Commands commands) {
  for (const auto add : {AddExplain, AddGrammar, AddNew, AddStudio, AddTrain, AddPack})
    add(commands);
}

}  // namespace wordkin
