#include "tools/cli/queries.h"

#include <tbb/enumerable_thread_specific.h>

#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "relations/genealogy.h"
#include "tools/cli/input.h"
#include "tools/cli/line_memo.h"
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
    const bool together = args_.style.format == Format::kTable || args_.show != Show::kParents;
    const Input::Plan apart{polyglot_.languages()[0].engine.batch_size(), args_.engine.threads};
    Input input(args_.words);
    const bool table = args_.style.format == Format::kTable;
    absl::Status status = table ? absl::OkStatus() : Print(rows_.Take());
    tbb::enumerable_thread_specific<LineMemo> memos;
    const auto process = [&](Input::Lines lines, Printout& printout) {
      Rows own = rows_;
      Process(lines, table ? rows_ : own, table || !args_.engine.cache ? nullptr : &memos.local(),
              printout);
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

  // `memo` may be null.
  void Process(Input::Lines lines, Rows& rows, LineMemo* memo, Printout& printout) const {
    std::vector<std::string_view> printed(lines.size());
    std::vector<Cell> cells;
    for (size_t line = 0; line < lines.size(); ++line) {
      if (memo != nullptr) printed[line] = memo->Find(lines[line]);
      if (printed[line].empty()) cells.push_back(ToCell(lines[line]));
    }
    Polyglot::Results results = polyglot_.Run(task_, cells, args_.options);
    std::vector<Expansions> expansions(cells.size());
    if (args_.show != Show::kParents) {
      for (const Polyglot::Language& language : polyglot_.languages()) {
        Expand(language, results, expansions);
      }
    }
    std::vector<std::array<size_t, 3>> fresh;  // A line, and where its text begins and ends.
    for (size_t line = 0, i = 0; line < lines.size(); ++line) {
      if (!printed[line].empty()) {
        rows.AddPrinted(printed[line]);
        continue;
      }
      Answers& answers = results.answers[i];
      if (task_ == Task::kDerive && cells[i].slot.empty()) {
        answers = absl::StripAsciiWhitespace(lines[line]).empty()
                      ? Answers(std::in_place)
                      : absl::InvalidArgumentError("expected base<TAB>slot, or the option --slot");
      }
      const size_t begin = rows.size();
      Add(cells[i], answers, expansions[i], results.languages[i]->code, rows);
      if (!answers.ok()) printout.rejected.emplace_back(line, answers.status());
      if (answers.ok() && memo != nullptr) fresh.push_back({line, begin, rows.size()});
      ++i;
    }
    printout.text = rows.Take();
    for (const auto& [line, begin, end] : fresh) {
      memo->Remember(lines[line], std::string_view(printout.text).substr(begin, end - begin));
    }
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
};

}  // namespace

Exit RunQueries(const QueryArguments& args) {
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
