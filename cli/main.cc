// The command line: flags, help, and finding the pack.
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <cstdio>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "cli/commands.h"

namespace wordkin {
namespace {

// An option that takes one of the names, and sets the value that goes with it.
template <class Value>
void AddChoice(CLI::App& command, const std::string& flag, Value& value,
               const std::vector<std::pair<std::string, Value>>& choices, const std::string& help) {
  std::vector<std::string> names;
  for (const auto& choice : choices) names.push_back(choice.first);
  const auto set = [&value, choices](const std::string& name) {
    value = std::ranges::find(choices, name, &std::pair<std::string, Value>::first)->second;
  };
  command.add_option_function<std::string>(flag, set, help)->check(CLI::IsMember(names));
}

void AddThreads(CLI::App& command, Flags& flags) {
  command.add_option("--threads", flags.engine.threads, "Threads to use (one for each core)")
      ->check(CLI::Range(1, 4096));
}

CLI::App& AddEngineCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("--lang", flags.language, "Language code: " WORDKIN_LANGUAGES)->required();
  command.add_option("--pack", flags.pack, "Folder that holds LANG.pack (the built-in packs)")
      ->type_name("DIR");
  AddChoice(command, "--system", flags.options.system,
            {{"hybrid", System::kHybrid}, {"fst", System::kFst}, {"neural", System::kNeural}},
            "Which halves of the engine answer (hybrid)");
  AddChoice(command, "--backend", flags.engine.backend,
            {{"int8", EngineOptions::Backend::kInt8}, {"torch", EngineOptions::Backend::kTorch}},
            "What runs the network (int8)");
  AddThreads(command, flags);
  command.add_flag("!--no-cache", flags.engine.cache, "Do not remember answers");
  return command;
}

CLI::App& AddQueryCommand(CLI::App& app, const std::string& name, const std::string& help,
                          Flags& flags) {
  CLI::App& command = AddEngineCommand(app, name, help, flags);
  command.add_option("--top", flags.options.top, "Answers for each word (1)")
      ->check(CLI::Range(1, kMaxTop));
  AddChoice(command, "--format", flags.format,
            {{"table", Format::kTable}, {"tsv", Format::kTsv}, {"jsonl", Format::kJsonl}},
            "Output format (table on a terminal, else tsv)");
  command.add_flag("--header", flags.header, "Start TSV with the names of its columns");
  command.add_option("WORD", flags.words, "Words; without any, lines of standard input");
  return command;
}

CLI::App& AddPackCommand(CLI::App& app, const std::string& name, const std::string& help,
                         Flags& flags) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.add_option("DIR", flags.file, "Folder that holds pack.toml")->required();
  command.add_option("--lexicon", flags.lexicon, "Table of words (none)")->type_name("FILE");
  return command;
}

// A built-in language whose pack is gone is bad data; any other name is bad usage.
Exit WithEngine(const Flags& flags, const std::function<Exit(const Engine&)>& run) {
  std::filesystem::path folder = flags.pack;
  const std::string file = flags.language + ".pack";
  if (folder.empty()) {
    folder = std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "packs";
    const std::set<std::string> languages = absl::StrSplit(WORDKIN_LANGUAGES, ", ");
    if (!languages.contains(flags.language) && !std::filesystem::exists(folder / file)) {
      return Report(absl::NotFoundError(absl::StrCat("unknown language '", flags.language,
                                                     "'; the languages are " WORDKIN_LANGUAGES)),
                    kBadUsage);
    }
  }
  const absl::StatusOr<Engine> engine = Engine::Open(folder / file, flags.engine);
  if (absl::IsNotFound(engine.status())) {
    return Report(
        absl::NotFoundError(absl::StrCat("the pack ", (folder / file).string(),
                                         " is missing; `./run` or `wordkin pack` builds it")));
  }
  return engine.ok() ? run(*engine) : Report(engine.status());
}

Exit Main(int argc, char** argv) {
  Flags flags;
  flags.format = isatty(STDOUT_FILENO) != 0 ? Format::kTable : Format::kTsv;
  CLI::App app("Derives words, and retrieves their parents.", "wordkin");
  app.set_version_flag("--version", "wordkin " WORDKIN_VERSION);
  app.require_subcommand(0, 1);

  CLI::App& retrieve =
      AddQueryCommand(app, "retrieve", "Find the parents and class of words", flags);
  retrieve.footer("Example: wordkin retrieve --lang de Handschuh");

  CLI::App& derive = AddQueryCommand(app, "derive", "Make words from bases and a slot", flags);
  derive.get_option("WORD")->needs(derive.add_option(
      "--slot", flags.slot, "The slot to fill; on standard input, base<TAB>slot"));
  derive.footer("Example: wordkin derive --lang en --slot RESULT corrode");

  CLI::App& eval = AddEngineCommand(app, "eval", "Score a system against a gold file", flags);
  eval.add_option("FILE", flags.file, "Gold file of either task")->required();
  AddChoice(eval, "--format", flags.format, {{"table", Format::kTable}, {"json", Format::kJson}},
            "Output format (table)");
  eval.add_option("--errors", flags.output, "Write the wrong answers here, as TSV")
      ->type_name("FILE");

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

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  if (retrieve || derive) {
    const Task task = retrieve ? Task::kRetrieve : Task::kDerive;
    return WithEngine(flags, [&](const Engine& engine) { return RunQueries(task, engine, flags); });
  }
  if (eval) return WithEngine(flags, [&](const Engine& engine) { return RunEval(engine, flags); });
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
