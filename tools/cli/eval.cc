// `eval`.
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "hybrid/pack.h"
#include "text/table.h"
#include "tools/cli/outputs.h"
#include "tools/cli/research.h"
#include "tools/cli/rows.h"
#include "tools/cli/systems.h"
#include "tools/eval/report.h"
#include "tools/gold/gaps.h"
#include "tools/sources/manifest.h"

namespace wordkin {
namespace {

namespace fs = std::filesystem;

// The figures of one system, each as a plain number.
Json Summarize(const TestResult& result, const SystemResult& system) {
  const Gold& gold = result.test_set.gold;
  size_t rows = 0;
  for (const GoldItem& item : gold.items) rows += item.answers.size();
  Json summary = {{"task", kTaskNames[Index(gold.task)]},
                  {"system", system.name},
                  {"inputs", gold.items.size()},
                  {"rows", rows}};
  Json intervals;
  for (const Figure& figure : system.figures) {
    if (figure.section != kMeasures) continue;
    const auto [value, low, high] = Interval::Of(figure.series);
    summary[figure.name] = value;
    intervals[figure.name] = {low, high};
  }
  if (gold.task == Task::kRetrieve) {
    summary["unmotivated_inputs"] = std::ranges::count_if(gold.items, &GoldItem::IsOnlyUnmotivated);
    summary.emplace("false_split_rate", nullptr);  // Of no inputs.
  }
  for (const Figure& figure : system.figures) {
    if (figure.section == "accuracy by " + result.test_set.breakdowns[0].name)
      summary["accuracy_by_group"][figure.name] = figure.series[0];
  }
  if (!result.oracle.empty()) {
    summary["coverage"] = {{"written_rules", result.oracle.front().series[0]},
                           {"all", result.oracle.back().series[0]}};
  }
  if (result.test_set.overlap) summary["overlap"] = ToJson(*result.test_set.overlap);
  summary["intervals"] = std::move(intervals);
  return summary;
}

void AppendTable(const Json& object, const Json& intervals, int indent, std::string& text) {
  for (const auto& [name, value] : object.items()) {
    if (&value == &intervals) continue;
    absl::StrAppendFormat(&text, "%*s%-*s", indent, "", value.is_object() ? 0 : 22 - indent, name);
    if (value.is_object()) {
      AppendTable(value, Json::object(), indent + 2, text += '\n');
    } else if (value.is_number_float()) {
      absl::StrAppendFormat(&text, "%.4f", value.get<double>());
      if (intervals.contains(name)) {
        absl::StrAppendFormat(&text, "  (%.4f to %.4f)", intervals[name][0].get<double>(),
                              intervals[name][1].get<double>());
      }
      text += '\n';
    } else {
      text += (value.is_string() ? value.get<std::string>() : value.dump()) + '\n';
    }
  }
}

std::vector<std::vector<std::string>> ListMistakes(const Gold& gold,
                                                   std::span<const Judgement> judgements) {
  std::vector<std::vector<std::string>> rows = {
      {"input", "slot", "gold", "answer", "rule", "confidence"}};
  for (auto item = gold.items.begin(); const Judgement& judgement : judgements) {
    if (!judgement.right()) {
      rows.push_back({item->input, item->slot, absl::StrJoin(item->answers, "|"), judgement.text,
                      judgement.answer.rule, FormatConfidence(judgement.answer.confidence)});
    }
    ++item;
  }
  return rows;
}

absl::Status PrintSummary(const TestResult& result, const EvalArguments& args) {
  Json summary = Summarize(result, result.systems[0]);
  if (args.gaps) {
    ABSL_ASSIGN_OR_RETURN(const GapScores gaps,
                          ScoreGaps(*result.test->packs, result.test_set.gold, args.options));
    summary["gaps"] = {{"cells", gaps.cells.count},
                       {"share", gaps.cells.rate()},
                       {"precision", gaps.precision.rate()},
                       {"recall", gaps.recall.rate()}};
  }
  if (args.json) return Print(ToLine(summary));
  std::string table;
  AppendTable(summary, summary["intervals"], 0, table);
  return Print(table);
}

absl::Status WriteReport(const fs::path& folder, const Json& json,
                         std::span<const TestResult> results, std::span<const Chapter> chapters) {
  const fs::path page = folder / "report.html";
  ABSL_RETURN_IF_ERROR(WriteOutputs(folder, {{page, ReportPage(json, results, chapters)},
                                             {folder / "report.json", ToLine(json)},
                                             {folder / "tables.tsv", TablesAsTsv(chapters)},
                                             {folder / "tables.tex", TablesAsLatex(chapters)},
                                             {folder / "tables.md", TablesAsMarkdown(chapters)}}));
  Say(absl::StrFormat("the report is %s", page.string()));
  return absl::OkStatus();
}

absl::Status Evaluate(const Study& study, const EvalArguments& args) {
  const fs::path& report = args.report;
  const bool compares = study.tests.size() > 1 || study.tests[0].systems.size() > 1;
  if (compares && args.gaps) return absl::UnavailableError("--gaps scores one system on one file");
  LabOptions options{.seed = args.seed,
                     .oracle = args.coverage || !report.empty(),
                     .timed = !report.empty(),
                     .threads = args.engine.threads};
  if (!report.empty()) {
    options.work = report / "trained";
    options.progress = Say;
  }
  std::vector<TestResult> results;
  for (const TestPlan& test : study.tests) {
    ABSL_ASSIGN_OR_RETURN(TestResult result, RunTest(test, options));
    if (const std::optional<Overlap>& overlap = result.test_set.overlap;
        overlap && overlap->families.hits > 0) {
      Say(
          absl::StrFormat("%s overlaps its training data: of %d inputs, %d are in it, %d with "
                          "their answer, and %d have a relative there",
                          test.gold.string(), overlap->inputs.count, overlap->inputs.hits,
                          overlap->answers.hits, overlap->families.hits));
    }
    const auto is_ours = [](const std::string& name) { return ParseSystem(name).has_value(); };
    const auto used_core = [](const SystemResult& system) {
      return FindFigure(system.figures, kMeasures, "core_share") != nullptr;
    };
    if (std::ranges::count_if(test.systems, is_ours) > 1 &&
        std::ranges::any_of(result.systems, used_core))
      Say("hybrid and fst take common words from the core; --no-core compares the systems alone");
    results.push_back(std::move(result));
  }
  if (!args.errors.empty()) {
    ABSL_RETURN_IF_ERROR(WriteOutput(
        args.errors,
        WriteTable(ListMistakes(results[0].test_set.gold, results[0].systems[0].judgements),
                   args.errors)));
  }
  const Json json = ResultsAsJson(study, results, args.seed);
  std::vector<Chapter> chapters = MakeChapters(results);
  ABSL_RETURN_IF_ERROR(report.empty() ? absl::OkStatus()
                                      : WriteReport(report, json, results, chapters));
  if (!compares) return PrintSummary(results[0], args);
  if (args.json) return Print(ToLine(json));
  for (Chapter& chapter : chapters) {
    std::erase_if(chapter.tables, [&](const Table& table) {
      return table.title != "accuracy" && table.title != "paired tests" &&
             (table.title != "data" || !args.coverage);
    });
  }
  return Print(TablesAsText(chapters));
}

Exit EvaluateFile(const EvalArguments& args) {
  const absl::StatusOr<Polyglot> polyglot =
      OpenPolyglot(args, /*need_pack=*/!AreAllExternal(args.systems));
  const absl::Status status = polyglot.ok() ? CheckOutput(args.errors) : polyglot.status();
  if (!status.ok()) return Report(status);
  TestPlan test{.name = args.language.empty() ? polyglot->languages()[0].code : args.language,
                .gold = args.file,
                .train = args.train,
                .packs = *polyglot,
                .systems = args.systems,
                .options = args.options,
                .experiments = args.experiments};
  if (test.systems.empty()) {
    const bool all = !args.report.empty() && polyglot->languages()[0].engine.pack().network;
    test.systems.assign(kSystemNames.begin(), all ? kSystemNames.end() : kSystemNames.begin() + 1);
  }
  if (!args.pack.empty() && fs::exists(args.pack / "pack.toml")) {
    const absl::StatusOr<Manifest> manifest = Manifest::Read(args.pack);
    if (!manifest.ok()) return Report(manifest.status());
    test.experiments.source = args.pack;
    std::vector<fs::path> train;
    for (const Manifest::DataFile& file : manifest->train) train.push_back(args.pack / file.path);
    // With only some of them, the overlap would look smaller than it is.
    const auto exists = [](const fs::path& path) { return fs::exists(path); };
    if (test.train.empty() && std::ranges::all_of(train, exists)) test.train = train;
  }
  return Report(Evaluate({.tests = {std::move(test)}}, args));
}

}  // namespace

Exit RunEval(const EvalArguments& given) {
  // Timing needs an engine that does not remember its answers.
  EvalArguments args = given;
  args.engine.cache = false;
  if (args.file.extension() != ".toml") return EvaluateFile(args);
  if (!args.systems.empty() || !args.train.empty() || !args.language.empty() ||
      !args.experiments.empty() || args.options.lemmas || args.options.min_confidence) {
    return Report(absl::UnavailableError(
        "a study names its own languages, systems, options, training files and experiments"));
  }
  absl::StatusOr<Study> study = Study::Read(args.file, args.Packs(), args.engine);
  if (!study.ok()) return Report(study.status());
  for (TestPlan& test : study->tests) {
    test.options.core &= args.options.core;
    test.options.narrow = args.options.narrow;
  }
  return Report(Evaluate(*study, args));
}

}  // namespace wordkin
