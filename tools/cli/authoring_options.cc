// The flags and help of the commands for those who write rules and make packs.
#include "tools/cli/options.h"
#include "text/word.h"
#include "tools/sources/manifest.h"

namespace wordkin {
namespace {

void AddLexicon(CLI::App& command, Flags& flags) {
  command.add_option("--lexicon", flags.lexicon, "Word list or table (the manifest's)")
      ->type_name("FILE");
}

void AddData(CLI::App& command, Flags& flags) {
  command.add_option("--data", flags.data, "Folder of the manifest's gold files (its own)")
      ->type_name("DIR");
}

CLI::App& AddPackCommand(CLI::App& app, const std::string& name, const std::string& help,
                         const std::string& example, Flags& flags) {
  CLI::App& command =
      *app.add_subcommand(name, help)->footer("Example: wordkin " + name + " " + example);
  command.add_option("DIR", flags.file, "Folder that holds pack.toml")->required();
  AddLexicon(command, flags);
  return command;
}

void AddGrammarCommands(CLI::App& grammar, Flags& flags, Command& run) {
  GrammarFlags& own = flags.grammar;
  const auto add = [&](const std::string& name, const Command& action, const std::string& help,
                       const std::string& example) -> CLI::App& {
    return Runs(*grammar.add_subcommand(name, help)
                     ->footer("Example: wordkin grammar " + name + " " + example),
                action, run);
  };
  const auto add_on_project = [&](const std::string& name, const Command& action,
                                  const std::string& help,
                                  const std::string& example) -> CLI::App& {
    CLI::App& command = add(name, action, help, example);
    command
        .add_option("FILE", flags.files, "A pack's folder or files of rules, and any gold files")
        ->required();
    AddLexicon(command, flags);
    AddData(command, flags);
    return command;
  };
  const auto add_words = [&](CLI::App& command) {
    command.add_option("--words", own.words, "The words to try (those of the lexicon)")
        ->type_name("FILE");
  };
  const auto add_output = [&](CLI::App& command) {
    return command.add_option("-o,--output", flags.output, "Write it here (standard output)")
        ->type_name("FILE");
  };

  add_on_project("test", RunGrammarTest, "Check a grammar's examples, and the rows of gold files",
                 "my.rules gold.tsv");
  add_words(add_on_project("check", RunGrammarCheck,
                           "Find rules that never fire, are shadowed or overgenerate", "sv"));

  add_on_project("core", RunGrammarCore, "Check a pack's core against itself and the rules", "sv");

  CLI::App& coverage =
      add_on_project("coverage", RunGrammarCoverage,
                     "List the commonest words that no rule explains", "sv --min-length 8");
  add_words(coverage);
  coverage.add_option("--top", own.top, "How many to list (20)")->check(CLI::Range(1, INT32_MAX));
  coverage.add_option("--min-length", own.shortest, "Leave out shorter words (1)")
      ->check(CLI::Range(1, kMaxWordLength));
  coverage.callback([&flags] { flags.format = Format::kTable; });

  CLI::App& diff = add_on_project("diff", RunGrammarDiff, "List the answers that an edit changes",
                                  "old.rules sv");
  diff.get_option("FILE")->expected(2, -1)->description(
      "The old grammar and the new, each a folder or a file; then any gold files");
  add_words(diff);

  CLI::App& induce = add_on_project("induce", RunGrammarInduce,
                                    "Suggest rules for the gold pairs that none makes", "sv");
  induce.add_option("--min-count", own.fewest, "The fewest pairs that make a rule (2)")
      ->check(CLI::Range(1, INT32_MAX));
  add_output(induce);

  CLI::App& weigh =
      add_on_project("weigh", RunGrammarWeigh, "Learn the weights of the written rules from gold",
                     "sv --in-place");
  weigh.add_flag("--in-place", own.in_place, "Change the grammar's own file")
      ->excludes(add_output(weigh));

  CLI::App& exporting =
      add_on_project("export", RunGrammarExport, "Write the rules as another toolkit's transducer",
                     "sv --format foma -o sv.att");
  AddChoice(
      exporting, "--format", own.format,
      {{"att", Toolkit::kHfst},
       {"hfst", Toolkit::kHfst},
       {"foma", Toolkit::kFoma},
       {"openfst", Toolkit::kOpenFst},
       {"far", Toolkit::kFar}},
      "AT&T text with weights (att, hfst) or without (foma), or OpenFst's binary files (att)");
  exporting.add_option("--slot", flags.slot,
                       "The transducer that derives this slot (the one that retrieves)");
  add_output(exporting);

  CLI::App& importing = add("import", RunGrammarImport,
                            "Turn another toolkit's analyser into rules", "theirs.att --pack sv");
  AddTransducer(importing, flags, "AT&T text, or a file or archive of OpenFst");
  importing.add_option("--pack", flags.pack, "Make them the imported rules of this pack")
      ->type_name("DIR")
      ->excludes(add_output(importing));
  importing.add_flag("--inverse", own.import.inverse,
                     "The word is on the output tape (the tape without tags)");
  importing
      .add_option("--separator", own.import.separators, "A symbol between two parents (#, + and &)")
      ->allow_extra_args(false);
  importing.add_option("--slot", flags.slot, "The slot that its derivatives fill (none)");
  importing.add_option("--name", own.import.name,
                       "What the names of its rules start with (imported)");
}

}  // namespace

void AddAuthoringCommands(CLI::App& app, Flags& flags, Command& run) {
  CLI::App& explain =
      Runs(AddEngineCommand(app, "explain", "Show why a word gets its answers", flags),
           OnEngines(RunExplain), run);
  explain.add_option("WORD", flags.words, "The word, or with --slot the base")
      ->required()
      ->expected(1)
      ->allow_extra_args(false);
  explain.add_option("--slot", flags.slot, "Explain the derivation of this slot");
  explain.add_option("--expect", flags.expected,
                     "Say why this is not the answer; spaces separate parents");
  explain.add_option("--top", flags.candidates, "The most candidates to show (all)")
      ->check(CLI::Range(1, INT32_MAX));
  explain.add_flag("--lemmas", flags.options.lemmas, "The word is a dictionary form already");
  AddChoice(explain, "--format", flags.format, {{"text", Format::kTable}, {"json", Format::kJson}},
            "Output format (text)");
  explain.footer("Example: wordkin explain --lang en baker --expect bake");

  AddGrammarCommands(*app.add_subcommand("grammar", "Work on a grammar")->require_subcommand(1),
                     flags, run);

  CLI::App& start =
      Runs(*app.add_subcommand("new", "Start the pack of a new language"), RunNew, run);
  start.add_option("LANG", flags.language, "The language's code")
      ->required()
      ->check([](const std::string& code) {
        return IsLanguageCode(code) && code != kAuto
                   ? ""
                   : "expected letters, digits and hyphens, as in sv or pt-BR, and not auto";
      });
  start.add_option("DIR", flags.file, "The folder to make (LANG)");
  start.add_option("--words", flags.lexicon, "Word list, with or without counts")
      ->type_name("FILE");
  start.add_option("--pairs", flags.files, "Gold file: ours, UniMorph, MorphyNet or DeriNet")
      ->type_name("FILE")
      ->allow_extra_args(false);
  start.footer("Example: wordkin new sv --words words.txt --pairs pairs.tsv");

  CLI::App& studio =
      Runs(AddPackCommand(app, "studio", "Edit and try a pack's grammar in a browser", "sv", flags),
           RunStudio, run);
  studio.get_option("DIR")->check(CLI::ExistingDirectory);
  AddData(studio, flags);
  studio.add_option("--port", flags.port, "The port on 127.0.0.1 (any that is free)")
      ->check(CLI::Range(0, 65535));

  CLI::App& train = Runs(AddPackCommand(app, "train", "Train a pack's induced rules and weights",
                                        "sv more-pairs.tsv", flags),
                         RunTrain, run);
  train.add_option("GOLD", flags.files, "Gold files to learn from, beside the manifest's");
  AddData(train, flags);
  train.add_option("--checkpoints", flags.checkpoints, "Folder to resume from (DIR/checkpoints)")
      ->type_name("DIR");
  AddSeed(train, flags);
  AddThreads(train, flags);
  AddDevice(train, flags);

  CLI::App& pack =
      Runs(AddPackCommand(app, "pack", "Compile a pack into one file", "sv -o packs", flags),
           RunPack, run);
  pack.add_option("-o,--output", flags.output, "Folder for LANG.pack")
      ->type_name("DIR")
      ->required();
}

}  // namespace wordkin
