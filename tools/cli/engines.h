// Finds and opens the packs of a command.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "hybrid/polyglot.h"
#include "tools/cli/console.h"

namespace wordkin {

// In place of a language's code.
inline constexpr std::string_view kAuto = "auto";

// What every command that asks an engine takes.
struct EngineArguments {
  // The folder of --pack, or of the built-in packs.
  std::filesystem::path Packs() const;

  // A command that remembers what it prints needs no cache in its engines.
  bool caches_output = false;
  std::string language;  // Empty leaves it to the folder.
  std::filesystem::path pack;
  EngineOptions engine;
  Options options;
};

// Without `need_pack`, a language that has none gets an engine that knows nothing.
absl::StatusOr<Polyglot> OpenPolyglot(const EngineArguments& args, bool need_pack = true);
// Reports it if the packs do not open.
Exit WithPolyglot(const EngineArguments& args, absl::FunctionRef<Exit(const Polyglot&)> run);
// The pack of another language than --lang, without the known words, if there is one.
absl::StatusOr<std::optional<Engine>> OpenFurther(const EngineArguments& args,
                                                  const std::string& code);

}  // namespace wordkin
