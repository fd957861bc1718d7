// Options and kinds of command that several commands share.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <memory>
#include <string>

#include "tools/cli/lookup.h"
#include "tools/cli/outputs.h"
#include "tools/cli/queries.h"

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

// What the user has named, with its arguments. Empty until then.
using Chosen = std::function<Exit()>;

// A command in the making: the options of `command` set `args`.
template <class Arguments>
struct Declared {
  CLI::App& command;
  Arguments& args;
};

// Adds commands below another.
class Commands {
 public:
  // `name` is what the user types for `parent`.
  Commands(CLI::App& parent, std::string name, Chosen& chosen)
      : parent_(parent), name_(std::move(name)), chosen_(chosen) {}

  // `example` follows the command's name in the help, unless it is empty.
  template <class Arguments>
  Declared<Arguments> Add(const std::string& name, Exit (*run)(const Arguments&),
                          const std::string& help, const std::string& example) {
    const auto args = std::make_shared<Arguments>();
    return {Register(name, help, example, [args, run] { return run(*args); }), *args};
  }

  // The same for a command that runs on the packs that its arguments name.
  template <class Arguments>
  Declared<Arguments> Add(const std::string& name, Exit (*run)(const Polyglot&, const Arguments&),
                          const std::string& help, const std::string& example) {
    const auto args = std::make_shared<Arguments>();
    const auto on_packs = [args, run] {
      return WithPolyglot(*args, [&](const Polyglot& polyglot) { return run(polyglot, *args); });
    };
    return {Register(name, help, example, on_packs), *args};
  }

  Commands AddGroup(const std::string& name, const std::string& help);

 private:
  CLI::App& Register(const std::string& name, const std::string& help, const std::string& example,
                     const Chosen& run);

  CLI::App& parent_;
  std::string name_;
  Chosen& chosen_;
};

// A check for CLI11: the complaint, or nothing.
std::string CheckShare(const std::string& text);

// A table on a terminal, and otherwise TSV.
Format UsualFormat();

// It also limits the work that parallel work starts.
void AddThreads(CLI::App& command, int& threads);
void AddSeed(CLI::App& command, std::uint64_t& seed);
void AddDevice(CLI::App& command, Device& device);
CLI::Option* AddOutput(CLI::App& command, std::filesystem::path& output, const std::string& help,
                       const std::string& kind = "FILE");
void AddTransducer(CLI::App& command, TransducerArguments& args, const std::string& help);
void AddEngine(CLI::App& command, EngineArguments& args);
// For the commands that read words as they come.
void AddReading(CLI::App& command, Options& options,
                const std::string& doubt = "Leave a word whole if its split is less sure (0)");
// After AddEngine: lets --system name a file, and be given up to `most` times.
void AddOtherSystems(CLI::App& command, Options& options, std::vector<std::string>& systems,
                     int most);

// The commands of one kind of user.
void AddWordCommands(Commands commands);
void AddCorpusCommands(Commands commands);
void AddLookupCommand(Commands commands);
void AddAuthoringCommands(Commands commands);
void AddResearchCommands(Commands commands);

}  // namespace wordkin
