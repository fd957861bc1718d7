// `eval`.
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands.h"
#include "eval/coverage.h"
#include "eval/gaps.h"
#include "eval/score.h"
#include "hybrid/answer_json.h"
#include "text/file.h"

namespace wordkin {
namespace {

Json Summarize(const Gold& gold, const Flags& flags, const Scores& scores) {
  Json summary = {{"task", kTaskNames[Index(gold.task)]},
                  {"system", kSystemNames[Index(flags.options.system)]},
                  {"inputs", scores.exact.count},
                  {"accuracy", scores.exact.rate()},
                  {"top10_accuracy", scores.best.rate()},
                  {"rows", scores.row_exact.count},
                  {"row_accuracy", scores.row_exact.rate()},
                  {"row_top10_accuracy", scores.row_best.rate()},
                  {"calibration_error", CalibrationError(scores.outcomes)}};
  if (gold.task == Task::kRetrieve) {
    summary["class_accuracy"] = scores.word_class.rate();
    summary["unmotivated_inputs"] = scores.false_splits.count;
    summary["false_split_rate"] = scores.false_splits.rate();
  }
  for (const auto& [group, tally] : scores.groups)
    summary["accuracy_by_group"][group] = tally.rate();
  return summary;
}

void AppendTable(const Json& object, int indent, std::string& text) {
  for (const auto& [name, value] : object.items()) {
    absl::StrAppendFormat(&text, "%*s%-*s", indent, "", value.is_object() ? 0 : 22 - indent, name);
    if (value.is_object()) {
      AppendTable(value, indent + 2, text += '\n');
    } else if (value.is_number_float()) {
      absl::StrAppendFormat(&text, "%.4f\n", value.get<double>());
    } else {
      text += (value.is_string() ? value.get<std::string>() : value.dump()) + '\n';
    }
  }
}

std::string ListMistakes(const Gold& gold, const Scores& scores) {
  std::string text = "input\tslot\tgold\tanswer\trule\tconfidence\n";
  for (const auto& [item, answer] : scores.mistakes) {
    absl::StrAppendFormat(&text, "%s\t%s\t%s\t%s\t%s\t%.3f\n", item->input, item->slot,
                          absl::StrJoin(item->answers, "|"), AnswerText(gold.task, answer),
                          answer.rule, answer.confidence);
  }
  return text;
}

absl::Status Evaluate(const Polyglot& polyglot, const Flags& flags) {
  ABSL_ASSIGN_OR_RETURN(const Gold gold, Gold::Read(flags.file));
  ABSL_ASSIGN_OR_RETURN(const Scores scores, Score(polyglot, gold, flags.options));
  if (!flags.output.empty()) {
    ABSL_RETURN_IF_ERROR(WriteFile(flags.output, ListMistakes(gold, scores)));
  }
  Json summary = Summarize(gold, flags, scores);
  if (flags.coverage) {
    ABSL_ASSIGN_OR_RETURN(const Coverage coverage, MeasureCoverage(polyglot, gold));
    summary["coverage"] = {{"written_rules", coverage.written.rate()},
                           {"all", coverage.all.rate()}};
  }
  if (flags.gaps) {
    ABSL_ASSIGN_OR_RETURN(const GapScores gaps, ScoreGaps(polyglot, gold, flags.options));
    summary["gaps"] = {{"cells", gaps.cells.count},
                       {"share", gaps.cells.rate()},
                       {"precision", gaps.precision.rate()},
                       {"recall", gaps.recall.rate()}};
  }
  if (flags.format == Format::kJson) return Print(ToLine(summary));
  std::string table;
  AppendTable(summary, 0, table);
  return Print(table);
}

}  // namespace

Exit RunEval(const Polyglot& polyglot, const Flags& flags) {
  return Report(Evaluate(polyglot, flags));
}

}  // namespace wordkin
