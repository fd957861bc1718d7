// `retrieve` and `derive`. A bad line is reported and the rest still answered.
#include <unistd.h>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "cli/commands.h"
#include "cli/line_reader.h"
#include "cli/printer.h"
#include "text/file.h"

namespace wordkin {
namespace {

class Queries {
 public:
  Queries(Task task, const Engine& engine, const Flags& flags)
      : task_(task), engine_(engine), flags_(flags), printer_(task, flags.format, flags.header) {}

  absl::Status Run() {
    if (!flags_.words.empty()) {
      return Process("word ",
                     std::vector<std::string_view>(flags_.words.begin(), flags_.words.end()));
    }
    LineReader reader(STDIN_FILENO);
    for (bool more = true; more;) {
      ABSL_ASSIGN_OR_RETURN(const std::vector<std::string_view> lines, reader.Read());
      ABSL_RETURN_IF_ERROR(Process("<stdin>:", lines));
      more = !lines.empty();
    }
    return absl::OkStatus();
  }

  bool failed() const { return failed_; }

 private:
  // Empty cells at the end of a line, as spreadsheets leave them, do not count.
  Cell ToCell(std::string_view line) const {
    line = line.substr(0, line.find_last_not_of('\t') + 1);
    const size_t tab = line.find('\t');
    if (task_ == Task::kRetrieve || tab == std::string_view::npos) return {line, flags_.slot};
    return {line.substr(0, tab), absl::StripAsciiWhitespace(line.substr(tab + 1))};
  }

  absl::Status Process(std::string_view source, std::span<const std::string_view> lines) {
    std::vector<Cell> cells;
    for (const std::string_view line : lines) cells.push_back(ToCell(line));
    std::vector<Answers> results = engine_.Run(task_, cells, flags_.options);
    for (size_t i = 0; i < cells.size(); ++i) {
      ++number_;
      if (task_ == Task::kDerive && cells[i].slot.empty()) {
        results[i] =
            absl::StripAsciiWhitespace(lines[i]).empty()
                ? Answers(std::in_place)
                : absl::InvalidArgumentError("expected base<TAB>slot, or the option --slot");
      }
      if (!results[i].ok()) {
        failed_ = true;
        Report(At(absl::StrCat(source, number_), results[i].status()));
      }
      printer_.Add(cells[i], results[i]);
    }
    return Print(printer_.Take());
  }

  Task task_;
  const Engine& engine_;
  const Flags& flags_;
  Printer printer_;
  size_t number_ = 0;
  bool failed_ = false;
};

}  // namespace

Exit RunQueries(Task task, const Engine& engine, const Flags& flags) {
  if (!flags.slot.empty()) {
    if (const absl::Status slot = engine.CheckSlot(flags.slot); !slot.ok())
      return Report(slot, kBadUsage);
  }
  Queries queries(task, engine, flags);
  const Exit exit = Report(queries.Run());
  return queries.failed() ? kBadData : exit;
}

}  // namespace wordkin
