// Options and kinds of command that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

#include "tools/cli/commands.h"

namespace wordkin {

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

// Has `chosen` become `command` if the user names it.
CLI::App& Runs(CLI::App& app, const Command& command, Command& chosen);

// A check for CLI11: the complaint, or nothing.
std::string CheckShare(const std::string& text);

void AddThreads(CLI::App& command, Flags& flags);
void AddSeed(CLI::App& command, Flags& flags);
// The file of a transducer, and how to read it.
void AddTransducer(CLI::App& command, Flags& flags, const std::string& help);
void AddDevice(CLI::App& command, Flags& flags);
// For the commands that read words as they come.
void AddReading(CLI::App& command, Flags& flags,
                const std::string& doubt = "Leave a word whole if its split is less sure (0)");
void AddWords(CLI::App& command, Flags& flags);
// Lets --system name a file, and be given up to `most` times.
void AddOtherSystems(CLI::App& command, Flags& flags, int most = 1);
void AddTop(CLI::App& command, Flags& flags);

// For parsed flags: the corpus's own cache of types takes the place of the engine's.
void ReadCorpora(Flags& flags);

// Each adds a command with those options to `app`.
CLI::App& AddEngineCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags);
// It prints rows about each of its words.
CLI::App& AddRowCommand(CLI::App& app, const std::string& name, const std::string& help,
                        Flags& flags);
CLI::App& AddCorpusCommand(CLI::App& app, const std::string& name, const std::string& help,
                           Flags& flags);

// The commands of one kind of user. When one is parsed, it sets `run`.
void AddAuthoringCommands(CLI::App& app, Flags& flags, Command& run);
void AddResearchCommands(CLI::App& app, Flags& flags, Command& run);

}  // namespace wordkin
