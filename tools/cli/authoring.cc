// The commands for those who make packs: `new`, `train`, `pack`, `explain` and `studio`.
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "tools/cli/commands.h"
#include "tools/workbench/studio/server.h"
#include "tools/sources/pack_sources.h"
#include "tools/training/train.h"
#include "tools/workbench/explain.h"
#include "tools/workbench/scaffold.h"

namespace wordkin {
namespace {

absl::StatusOr<Manifest> ReadManifest(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(Manifest manifest, Manifest::Read(flags.file));
  if (!flags.lexicon.empty()) manifest.lexicon = flags.lexicon;
  return manifest;
}

absl::Status MakePack(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Manifest manifest, ReadManifest(flags));
  return WritePack(manifest, flags.output);
}

absl::Status Train(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(Manifest manifest, ReadManifest(flags));
  for (const std::filesystem::path& file : flags.files)
    manifest.train.push_back({std::filesystem::absolute(file)});
  return TrainPack(
      manifest,
      {.data = flags.data.empty() ? flags.file : flags.data,
       .checkpoints = flags.checkpoints.empty() ? flags.file / "checkpoints" : flags.checkpoints,
       .seed = flags.seed,
       .threads = flags.engine.threads,
       .device = flags.engine.device,
       .progress = [](std::string_view line) { absl::FPrintF(stderr, "%s\n", line); }});
}

absl::Status Serve(const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open({{flags.file}, flags.lexicon, flags.data}));
  return ServeStudio(std::move(project), flags.port, [](const std::string& address) {
    Say("the studio is at this address, until you press Ctrl-C");
    return Print(address + '\n');
  });
}

}  // namespace

Exit RunNew(const Flags& flags) {
  const std::filesystem::path folder =
      flags.file.empty() ? std::filesystem::path(flags.language) : flags.file;
  const Exit exit = Report(StartPack(flags.language, folder, flags.lexicon, flags.files));
  if (exit == kDone) {
    Say(absl::StrFormat(
        "write rules in %s, or run `wordkin studio %s`; other commands take --pack %s",
        (folder / (flags.language + ".rules")).string(), folder.string(), folder.string()));
  }
  return exit;
}

Exit RunExplain(const Polyglot& polyglot, const Flags& flags) {
  const Cell cell{flags.words[0], flags.slot};
  const Engine& engine = polyglot.Guess(cell).engine;
  if (!flags.slot.empty() && Report(engine.CheckSlot(flags.slot)) != kDone) return kBadUsage;
  absl::StatusOr<Explainer> explainer = Explainer::Create(engine);
  if (!explainer.ok()) return Report(explainer.status());
  absl::StatusOr<Json> explanation = explainer->Explain(cell, flags.options, flags.expected);
  if (!explanation.ok()) return Report(explanation.status());
  Json& candidates = (*explanation)["candidates"];
  candidates.erase(candidates.begin() + std::min<int>(std::ssize(candidates), flags.candidates),
                   candidates.end());
  return Report(
      Print(flags.format == Format::kJson ? ToLine(*explanation) : ExplanationText(*explanation)));
}

Exit RunPack(const Flags& flags) { return Report(MakePack(flags)); }
Exit RunTrain(const Flags& flags) { return Report(Train(flags)); }
Exit RunStudio(const Flags& flags) { return Report(Serve(flags)); }

}  // namespace wordkin
