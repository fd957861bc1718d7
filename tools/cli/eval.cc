// `eval`.
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "tools/cli/rows.h"
#include "tools/gold/gaps.h"
#include "hybrid/pack.h"
#include "tools/eval/report.h"
#include "text/table.h"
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

absl::Status PrintSummary(const TestResult& result, const Flags& flags) {
  Json summary = Summarize(result, result.systems[0]);
  if (flags.gaps) {
    ABSL_ASSIGN_OR_RETURN(const GapScores gaps,
                          ScoreGaps(*result.test->packs, result.test_set.gold, flags.options));
    summary["gaps"] = {{"cells", gaps.cells.count},
                       {"share", gaps.cells.rate()},
                       {"precision", gaps.precision.rate()},
                       {"recall", gaps.recall.rate()}};
  }
  if (flags.format == Format::kJson) return Print(ToLine(summary));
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

absl::Status Evaluate(const Study& study, const Flags& flags) {
  const fs::path& report = flags.lab.report;
  const bool compares = study.tests.size() > 1 || study.tests[0].systems.size() > 1;
  if (compares && flags.gaps) return absl::UnavailableError("--gaps scores one system on one file");
  LabOptions options{.seed = flags.seed,
                     .oracle = flags.coverage || !report.empty(),
                     .timed = !report.empty(),
                     .threads = flags.engine.threads};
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
  if (!flags.output.empty()) {
    ABSL_RETURN_IF_ERROR(WriteOutput(
        flags.output,
        WriteTable(ListMistakes(results[0].test_set.gold, results[0].systems[0].judgements),
                   flags.output)));
  }
  const Json json = ResultsAsJson(study, results, flags.seed);
  std::vector<Chapter> chapters = MakeChapters(results);
  ABSL_RETURN_IF_ERROR(report.empty() ? absl::OkStatus()
                                      : WriteReport(report, json, results, chapters));
  if (!compares) return PrintSummary(results[0], flags);
  if (flags.format == Format::kJson) return Print(ToLine(json));
  for (Chapter& chapter : chapters) {
    std::erase_if(chapter.tables, [&](const Table& table) {
      return table.title != "accuracy" && table.title != "paired tests" &&
             (table.title != "data" || !flags.coverage);
    });
  }
  return Print(TablesAsText(chapters));
}

Exit EvaluateFile(const Polyglot& polyglot, const Flags& flags) {
  TestPlan test{.name = flags.language,
                .gold = flags.file,
                .train = flags.files,
                .packs = polyglot,
                .systems = flags.systems,
                .options = flags.options,
                .experiments = flags.lab.experiments};
  if (test.systems.empty()) {
    const bool all = !flags.lab.report.empty() && polyglot.languages()[0].engine.pack().network;
    test.systems.assign(kSystemNames.begin(), all ? kSystemNames.end() : kSystemNames.begin() + 1);
  }
  if (!flags.pack.empty() && fs::exists(flags.pack / "pack.toml")) {
    const absl::StatusOr<Manifest> manifest = Manifest::Read(flags.pack);
    if (!manifest.ok()) return Report(manifest.status());
    test.experiments.source = flags.pack;
    std::vector<fs::path> train;
    for (const Manifest::DataFile& file : manifest->train) train.push_back(flags.pack / file.path);
    // With only some of them, the overlap would look smaller than it is.
    const auto exists = [](const fs::path& path) { return fs::exists(path); };
    if (test.train.empty() && std::ranges::all_of(train, exists)) test.train = train;
  }
  return Report(Evaluate({.tests = {std::move(test)}}, flags));
}

}  // namespace

Exit RunEval(const Flags& given) {
  // Timing needs an engine that does not remember its answers.
  Flags flags = given;
  flags.engine.cache = false;
  if (flags.file.extension() != ".toml") return OnEngines(EvaluateFile)(flags);
  if (!flags.systems.empty() || !flags.files.empty() || !flags.language.empty() ||
      !flags.lab.experiments.empty() || flags.options.lemmas || flags.options.min_confidence) {
    return Report(absl::UnavailableError(
        "a study names its own languages, systems, options, training files and experiments"));
  }
  absl::StatusOr<Study> study = Study::Read(flags.file, PacksOf(flags), flags.engine);
  if (!study.ok()) return Report(study.status());
  for (TestPlan& test : study->tests) test.options.core &= flags.options.core;
  return Report(Evaluate(*study, flags));
}

}  // namespace wordkin
