// Shell completion, made from the commands' own options.
#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace wordkin {

// A script for bash to source. zsh reads it too, after `autoload bashcompinit && bashcompinit`.
std::string Completion(const CLI::App& app);

}  // namespace wordkin
