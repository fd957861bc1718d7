#include "tools/cli/authoring.h"

#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "tools/cli/outputs.h"
#include "tools/sources/pack_sources.h"
#include "tools/training/train.h"
#include "tools/workbench/explain.h"
#include "tools/workbench/scaffold.h"
#include "tools/workbench/studio/server.h"

namespace wordkin {
namespace {

absl::StatusOr<Manifest> ReadManifest(const FolderArguments& args) {
  ABSL_ASSIGN_OR_RETURN(Manifest manifest, Manifest::Read(args.folder));
  if (!args.lexicon.empty()) manifest.lexicon = args.lexicon;
  return manifest;
}

absl::Status MakePack(const PackArguments& args) {
  ABSL_ASSIGN_OR_RETURN(const Manifest manifest, ReadManifest(args));
  return WritePack(manifest, args.output);
}

absl::Status Train(const TrainArguments& args) {
  ABSL_ASSIGN_OR_RETURN(Manifest manifest, ReadManifest(args));
  for (const std::filesystem::path& file : args.gold)
    manifest.train.push_back({std::filesystem::absolute(file)});
  return TrainPack(
      manifest,
      {.data = args.data.empty() ? args.folder : args.data,
       .checkpoints = args.checkpoints.empty() ? args.folder / "checkpoints" : args.checkpoints,
       .seed = args.seed,
       .threads = args.threads,
       .device = args.device,
       .progress = [](std::string_view line) { absl::FPrintF(stderr, "%s\n", line); }});
}

absl::Status Serve(const StudioArguments& args) {
  ABSL_ASSIGN_OR_RETURN(Project project, Project::Open({{args.folder}, args.lexicon, args.data}));
  return ServeStudio(std::move(project), args.port, [](const std::string& address) {
    Say("the studio is at this address, until you press Ctrl-C");
    return Print(address + '\n');
  });
}

}  // namespace

Exit RunNew(const NewArguments& args) {
  const std::filesystem::path folder =
      args.folder.empty() ? std::filesystem::path(args.language) : args.folder;
  const Exit exit = Report(StartPack(args.language, folder, args.words, args.pairs));
  if (exit == kDone) {
    Say(absl::StrFormat(
        "write rules in %s, or run `wordkin studio %s`; other commands take --pack %s",
        (folder / (args.language + ".rules")).string(), folder.string(), folder.string()));
  }
  return exit;
}

Exit RunExplain(const Polyglot& polyglot, const ExplainArguments& args) {
  const Cell cell{args.word, args.slot};
  const Engine& engine = polyglot.Guess(cell).engine;
  if (!args.slot.empty() && Report(engine.CheckSlot(args.slot)) != kDone) return kBadUsage;
  absl::StatusOr<Explainer> explainer = Explainer::Create(engine);
  if (!explainer.ok()) return Report(explainer.status());
  absl::StatusOr<Json> explanation = explainer->Explain(cell, args.options, args.expected);
  if (!explanation.ok()) return Report(explanation.status());
  Json& candidates = (*explanation)["candidates"];
  candidates.erase(candidates.begin() + std::min<int>(std::ssize(candidates), args.candidates),
                   candidates.end());
  return Report(Print(args.json ? ToLine(*explanation) : ExplanationText(*explanation)));
}

Exit RunPack(const PackArguments& args) { return Report(MakePack(args)); }
Exit RunTrain(const TrainArguments& args) { return Report(Train(args)); }
Exit RunStudio(const StudioArguments& args) { return Report(Serve(args)); }

}  // namespace wordkin
