#include "tools/workbench/project.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "text/codec.h"
#include "tools/training/dataset.h"
#include "tools/workbench/scaffold.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

absl::Status AddExisting(const fs::path& path, std::vector<Gold>& golds) {
  if (!fs::exists(path)) return absl::OkStatus();
  ABSL_ASSIGN_OR_RETURN(golds.emplace_back(), Gold::Read(path, /*may_be_empty=*/true));
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<Project> Project::Open(const ProjectPaths& paths) {
  Project project;
  std::vector<Source> rules;
  for (const fs::path& path : paths.paths) {
    if (fs::is_directory(path)) {
      if (project.manifest) return absl::UnavailableError("name one pack's folder only");
      ABSL_ASSIGN_OR_RETURN(project.manifest, Manifest::Read(path));
      continue;
    }
    ABSL_ASSIGN_OR_RETURN(Source source, Source::Read(path));
    const fs::path extension = SplitCompression(path).first.extension();
    if (extension != ".rules" &&
        (Gold::Recognizes(source.text) || extension == ".csv" || extension == ".tsv")) {
      ABSL_ASSIGN_OR_RETURN(project.named.emplace_back(), Gold::Read(path, /*may_be_empty=*/true));
    } else {
      rules.push_back(std::move(source));
    }
  }
  if (!project.manifest) {
    project.has_rules = !rules.empty();
    if (rules.empty()) rules.push_back({"the declarations", Declarations(project.named, {})});
    ABSL_ASSIGN_OR_RETURN(project.sources, PackSources::OfRules(std::move(rules), paths.lexicon));
    return project;
  }
  if (!paths.lexicon.empty()) project.manifest->lexicon = paths.lexicon;
  project.core = std::exchange(project.manifest->core, {});
  project.data = paths.data.empty() ? project.manifest->folder : paths.data;
  ABSL_ASSIGN_OR_RETURN(project.sources, PackSources::Open(*project.manifest, /*cached=*/true));
  std::vector<Source>& sources = project.sources.rules;
  if (!rules.empty()) sources.insert(sources.erase(sources.begin()), rules.begin(), rules.end());
  return project;
}

absl::StatusOr<Build> Project::Compile() const {
  ABSL_ASSIGN_OR_RETURN(Syntax syntax, ParseGrammar(sources.rules));
  ABSL_ASSIGN_OR_RETURN(Pack pack, sources.Compile());
  ABSL_ASSIGN_OR_RETURN(Engine engine, Engine::Create(std::move(pack), {.cache = false}));
  return Build{std::make_shared<Syntax>(std::move(syntax)), std::move(engine), sources.rest()};
}

absl::StatusOr<std::vector<Gold>> Project::Examples(bool to_learn) const {
  std::vector<Gold> golds = named;
  if (!golds.empty() || !manifest) return golds;
  for (const Manifest::DataFile& file : manifest->train) {
    if (to_learn && !fs::exists(data / file.path)) {
      return absl::NotFoundError(absl::StrCat(
          (data / file.path).string(),
          ": pack.toml names this file, which is missing; name its folder with --data"));
    }
    ABSL_RETURN_IF_ERROR(AddExisting(data / file.path, golds));
  }
  return golds;
}

absl::StatusOr<std::vector<Gold>> Project::Tests() const {
  std::vector<Gold> golds = named;
  if (!manifest) return golds;
  for (const Task task : {Task::kRetrieve, Task::kDerive}) {
    ABSL_RETURN_IF_ERROR(AddExisting(manifest->TestsFile(task), golds));
  }
  return golds;
}

absl::StatusOr<std::vector<Formation>> FormationsOf(std::span<const Gold> golds,
                                                    const Grammar& grammar) {
  std::vector<Example> examples;
  for (const Gold& gold : golds) ABSL_RETURN_IF_ERROR(AddExamples(gold, {}, grammar, examples));
  return ToFormations(examples, /*held_out=*/-1);
}

}  // namespace wordkin
