#include "hybrid/ranking/narrow_model.h"

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "hybrid/ranking/feature_sets.h"

namespace wordkin {

std::string NarrowModel::Prefix(Task task) { return absl::StrCat(kTaskNames[Index(task)], "."); }

std::string NarrowModel::Prefix(Task task, System system) {
  return absl::StrCat(Prefix(task), kSystemNames[Index(system)], ".");
}

absl::StatusOr<NarrowModels> ParseNarrowModels(std::string_view bytes) {
  ABSL_ASSIGN_OR_RETURN(const TensorFile file, TensorFile::Parse(bytes));
  ABSL_RETURN_IF_ERROR(kNarrowFeatures.Check(1, file));
  NarrowModels models;
  for (const Task task : {Task::kRetrieve, Task::kDerive}) {
    const std::string start = NarrowModel::Prefix(task);
    NarrowModel::Paths paths;
    ABSL_ASSIGN_OR_RETURN(paths.rules, file.GetIntegers(start + "rules"));
    if (paths.rules.empty()) continue;
    ABSL_ASSIGN_OR_RETURN(paths.not_guessing, file.GetIntegers(start + "not_guessing"));
    ABSL_ASSIGN_OR_RETURN(paths.fingerprints, file.GetIntegers(start + "fingerprints"));
    ABSL_ASSIGN_OR_RETURN(paths.marks, file.GetIntegers(start + "marks"));
    if (paths.marks.size() != (task == Task::kRetrieve ? kMarkRows + 1 : 0))
      return absl::DataLossError("the scores of marks have the wrong size");
    ABSL_ASSIGN_OR_RETURN(paths.weights, file.GetFloats(start + "paths", kPathWeights));
    NarrowModel& model = models[Index(task)].emplace(NarrowModel{paths});
    for (const System system : {System::kHybrid, System::kFst}) {
      const std::string prefix = NarrowModel::Prefix(task, system);
      NarrowModel::Stage& stage = model.stages[Index(system)];
      ABSL_ASSIGN_OR_RETURN(stage.ranker, NarrowRanker::Parse(file, prefix));
      ABSL_ASSIGN_OR_RETURN(stage.gate, NarrowRanker::Parse(file, prefix + "gate."));
      ABSL_ASSIGN_OR_RETURN(const auto threshold, file.GetFloats(prefix + "threshold", 1));
      stage.threshold = threshold[0];
    }
  }
  return models;
}

}  // namespace wordkin
