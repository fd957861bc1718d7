#include "tools/cli/completion.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"

namespace wordkin {
namespace {

// Appends patterns for "command:previous word:current word". `path` names the command.
void AddCases(const CLI::App& command, const std::string& path, std::string& cases) {
  std::vector<std::string> flags, commands;
  for (const CLI::App* below : command.get_subcommands({})) {
    commands.push_back(below->get_name());
    AddCases(*below, absl::StrCat(path, " ", commands.back()), cases);
  }
  for (const CLI::Option* option : command.get_options()) {
    // As "TEXT:{one,other}".
    const std::string type = option->get_type_name();
    const size_t brace = type.find('{');
    for (const std::string& name : option->get_lnames()) {
      flags.push_back("--" + name);
      if (brace == std::string::npos) continue;
      absl::StrAppendFormat(&cases, "    '%s'*:--%s:*) words='%s' ;;\n", path, name,
                            absl::StrReplaceAll(type.substr(brace),
                                                {{"{", ""}, {"}", ""}, {",FILE", ""}, {",", " "}}));
    }
  }
  absl::StrAppendFormat(&cases, "    '%s'*:*:-*) words='%s' ;;\n", path, absl::StrJoin(flags, " "));
  if (!commands.empty())
    absl::StrAppendFormat(&cases, "    '%s:'*) words='%s' ;;\n", path,
                          absl::StrJoin(commands, " "));
}

}  // namespace

std::string Completion(const CLI::App& app) {
  std::string cases;
  AddCases(app, "wordkin", cases);
  return absl::StrFormat(R"sh(_wordkin() {
  local command=wordkin current=${COMP_WORDS[COMP_CWORD]} words= i
  for ((i = 1; i < COMP_CWORD && i < 3; i++)); do command+=" ${COMP_WORDS[i]}"; done
  case "$command:${COMP_WORDS[COMP_CWORD - 1]}:$current" in
%s  esac
  COMPREPLY=($(compgen -W "$words" -- "$current"))
}
complete -o default -F _wordkin wordkin
)sh",
                         cases);
}

}  // namespace wordkin
