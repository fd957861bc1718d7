#include "tools/cli/queries.h"

#include <map>
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "hybrid/answer_cache.h"
#include "relations/genealogy.h"
#include "tools/cli/input.h"
#include "tools/cli/outputs.h"
#include "tools/cli/systems.h"

namespace wordkin {
namespace {

class Queries {
 public:
  Queries(const Polyglot& polyglot, const QueryArguments& args)
      : task_(args.task),
        polyglot_(polyglot),
        args_(args),
        rows_(args.task == Task::kDerive
                  ? args.MakeRows({"base", "slot", "word", "rule", "confidence"})
                  : args.MakeRows(
                        {"word", kShowNames[Index(args.show)], "class", "rule", "confidence"})) {}

  Exit Run() {
    // A table's widths and the search for roots want many lines at once. The engine then runs the
    // threads.
    const bool together = !args_.caches_output;
    const Input::Plan apart{polyglot_.languages()[0].engine.batch_size(), args_.engine.threads};
    Input input(args_.words);
    const bool table = args_.style.format == Format::kTable;
    absl::Status status = table ? absl::OkStatus() : Print(rows_.Take());
    if (args_.caches_output && args_.engine.cache) cache_.emplace();
    const auto process = [&](Input::Lines lines, Printout& printout) {
      Rows own = rows_;
      if (cache_) {
        Recall(lines, own, printout);
      } else {
        Process(lines, table ? rows_ : own, printout);
      }
      return lines.size();
    };
    if (status.ok()) status = input.Transform(together ? Input::Plan() : apart, process);
    return input.Finish(status.ok() ? Print(rows_.Take()) : status);
  }

 private:
  // For each answer of a word, what --show asks for in place of its parents.
  using Expansions = std::vector<std::vector<std::string>>;

  Cell ToCell(std::string_view line) const {
    const size_t tab = line.find('\t');
    if (task_ == Task::kRetrieve || tab == std::string_view::npos) return {line, args_.slot};
    return {line.substr(0, tab), absl::StripAsciiWhitespace(line.substr(tab + 1))};
  }

  // Processes only the lines that the cache lacks.
  void Recall(Input::Lines lines, Rows& rows, Printout& printout) {
    AnswerCache::Batch batch(&*cache_, lines.size());
    for (const std::string_view line : lines) batch.Add({line});
    std::vector<std::string_view> missing;
    for (const size_t i : batch.FindMissing()) missing.push_back(lines[i]);
    Printout fresh;
    const std::vector<size_t> ends =
        missing.empty() ? std::vector<size_t>() : Process(missing, rows, fresh);
    const auto text_of = [&](size_t i) {
      return std::string_view(fresh.text).substr(0, ends[i]).substr(i == 0 ? 0 : ends[i - 1]);
    };
    const std::map<size_t, absl::Status> rejected(fresh.rejected.begin(), fresh.rejected.end());
    for (size_t i = 0; i < missing.size(); ++i) {
      if (!rejected.contains(i)) batch.Set(i, text_of(i));
    }
    batch.Commit();
    for (size_t line = 0; line < lines.size(); ++line) {
      const std::optional<std::string_view> text = batch.TextOf(line);
      printout.text += text ? *text : text_of(batch.MissingFor(line));
      if (!text) printout.rejected.emplace_back(line, rejected.at(batch.MissingFor(line)));
    }
  }

  // Returns where the text of each line ends, unless the rows are a table's.
  std::vector<size_t> Process(Input::Lines lines, Rows& rows, Printout& printout) const {
    std::vector<Cell> cells;
    cells.reserve(lines.size());
    for (const std::string_view line : lines) cells.push_back(ToCell(line));
    Polyglot::Results results = polyglot_.Run(task_, cells, args_.options);
    std::vector<Expansions> expansions(cells.size());
    if (args_.show != Show::kParents) {
      for (const Polyglot::Language& language : polyglot_.languages()) {
        Expand(language, results, expansions);
      }
    }
    std::vector<size_t> ends(lines.size());
    for (size_t i = 0; i < lines.size(); ++i) {
      Answers& answers = results.answers[i];
      if (task_ == Task::kDerive && cells[i].slot.empty()) {
        answers = absl::StripAsciiWhitespace(lines[i]).empty()
                      ? Answers(std::in_place)
                      : absl::InvalidArgumentError("expected base<TAB>slot, or the option --slot");
      }
      Add(cells[i], answers, expansions[i], results.languages[i]->code, rows);
      if (!answers.ok()) printout.rejected.emplace_back(i, answers.status());
      ends[i] = rows.size();
    }
    printout.text = rows.Take();
    return ends;
  }

  void Add(const Cell& input, const Answers& answers, const Expansions& expansions,
           std::string_view code, Rows& rows) const {
    const bool answered = answers.ok() && !answers->empty();
    if (args_.style.format == Format::kJsonl) {
      rows.AddJson(ToJsonLine(input, answers, expansions), answered ? code : "");
    } else if (answered) {
      AddRows(input, *answers, expansions, code, rows);
    } else {
      rows.Add({IfWord(input.base), IfWord(input.slot)}, "");
    }
  }

  void Expand(const Polyglot::Language& language, Polyglot::Results& results,
              std::span<Expansions> expansions) const {
    std::vector<size_t> own;
    std::vector<LexemeName> parents;
    for (size_t i = 0; i < results.answers.size(); ++i) {
      if (results.languages[i] != &language || !results.answers[i].ok()) continue;
      own.push_back(i);
      for (const Answer& answer : *results.answers[i]) {
        if (answer.word_class == WordClass::kUnmotivated) continue;
        for (const Parent& parent : answer.parents)
          parents.push_back({parent.word, parent.homograph});
      }
    }
    const Genealogy genealogy(language.engine, parents, args_.options);
    const auto reach =
        args_.show == Show::kRoots ? Genealogy::Reach::kRoots : Genealogy::Reach::kAll;
    const auto expand = [&](size_t i) -> absl::Status {
      for (const Answer& answer : *results.answers[i]) {
        ABSL_ASSIGN_OR_RETURN(expansions[i].emplace_back(), genealogy.Expand(answer, reach));
      }
      return absl::OkStatus();
    };
    for (const size_t i : own) {
      if (const absl::Status status = expand(i); !status.ok()) results.answers[i] = status;
    }
  }

  Json ToJsonLine(const Cell& input, const Answers& answers, const Expansions& expansions) const {
    Json line = task_ == Task::kDerive ? Json{{"base", input.base}, {"slot", input.slot}}
                                       : Json{{"word", input.base}};
    Json& list = line["answers"] = Json::array();
    if (!answers.ok()) {
      line["error"] = answers.status().message();
      return line;
    }
    for (size_t i = 0; i < answers->size(); ++i) {
      list.push_back(ToJson((*answers)[i]));
      if (!expansions.empty()) list.back()[kShowNames[Index(args_.show)]] = expansions[i];
    }
    return line;
  }

  void AddRows(const Cell& input, const std::vector<Answer>& answers, const Expansions& expansions,
               std::string_view code, Rows& rows) const {
    for (size_t i = 0; i < answers.size(); ++i) {
      const Answer& answer = answers[i];
      const std::string text =
          expansions.empty() ? AnswerText(task_, answer) : absl::StrJoin(expansions[i], " ");
      const std::string confidence = FormatConfidence(answer.confidence);
      if (task_ == Task::kDerive) {
        rows.Add({input.base, input.slot, text, answer.rule, confidence}, code);
      } else {
        rows.Add({input.base, text, kClassNames[Index(answer.word_class)],
                  RuleCell(answer, args_.style.format), confidence},
                 code);
      }
    }
  }

  Task task_;
  const Polyglot& polyglot_;
  const QueryArguments& args_;
  Rows rows_;
  std::optional<AnswerCache> cache_;
};

}  // namespace

Exit RunQueries(const QueryArguments& given) {
  QueryArguments args = given;
  args.caches_output = args.style.format != Format::kTable && args.show == Show::kParents;
  const bool external = AreAllExternal(args.systems);
  const absl::StatusOr<Polyglot> polyglot =
      external ? OpenSubstitute(args, args.systems[0]) : OpenPolyglot(args);
  if (!polyglot.ok()) return Report(polyglot.status());
  if (!args.slot.empty() && !external) {
    const absl::Status slot = polyglot->Guess({"", args.slot}).engine.CheckSlot(args.slot);
    if (!slot.ok()) return Report(slot, kBadUsage);
  }
  return Queries(*polyglot, args).Run();
}

}  // namespace wordkin
