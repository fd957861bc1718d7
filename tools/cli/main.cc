// The command line.
#include <cstdio>

#include "tools/cli/completion.h"
#include "tools/cli/options.h"

namespace wordkin {
namespace {

Exit Main(int argc, char** argv) {
  CLI::App app("Derives words, and retrieves their parents.", "wordkin");
  app.set_version_flag("--version", "wordkin " WORDKIN_VERSION);
  app.require_subcommand(0, 1);
  Chosen chosen;
  for (const auto add : {AddWordCommands, AddCorpusCommands, AddLookupCommand, AddAuthoringCommands,
                         AddResearchCommands})
    add({app, "wordkin", chosen});
  const CLI::App& completion =
      *app.add_subcommand("completion", "Print a script for bash or zsh that completes commands")
           ->footer("Example: source <(wordkin completion)");
  app.footer("Example: wordkin retrieve --lang de Handschuh\nEach command has its own --help.");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? kDone : kBadUsage;
  }
  SayNotes();
  GuardOutputs();
  if (chosen) return chosen();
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
