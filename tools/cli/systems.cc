#include "tools/cli/systems.h"

#include "absl/status/status_macros.h"
#include "tools/eval/baselines/predictions.h"
#include "tools/eval/study.h"

namespace wordkin {

bool AreAllExternal(std::span<const std::string> systems) {
  const auto is_ours = [](const std::string& name) { return ParseSystem(name).has_value(); };
  return !systems.empty() && std::ranges::none_of(systems, is_ours);
}

absl::StatusOr<Polyglot> OpenSubstitute(const EngineArguments& args, const std::string& system) {
  ABSL_ASSIGN_OR_RETURN(Polyglot polyglot, OpenPolyglot(args, /*need_pack=*/false));
  ABSL_ASSIGN_OR_RETURN(const auto external, OpenExternalSystem(SplitName(system, "").second));
  polyglot.Substitute(external);
  return polyglot;
}

}  // namespace wordkin
