#include "cli/printer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"

#include "text/word.h"

namespace wordkin {
namespace {

using Json = nlohmann::ordered_json;

size_t Width(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

Json PosOrNull(std::string_view pos) { return pos.empty() ? Json() : Json(pos); }

Json ToJson(const Answer& answer) {
  Json parents = Json::array();
  for (const Parent& parent : answer.parents) {
    parents.push_back({{"word", parent.word},
                       {"pos", PosOrNull(parent.pos)},
                       {"span", {parent.begin, parent.end}},
                       {"linker", parent.linker}});
  }
  return {
      {"word", answer.word},           {"pos", PosOrNull(answer.pos)},
      {"parents", std::move(parents)}, {"class", kClassNames[Index(answer.word_class)]},
      {"rule", answer.rule},           {"confidence", std::round(answer.confidence * 1e4) / 1e4}};
}

std::string ToJsonLine(Task task, const Cell& input, const Answers& answers) {
  Json line = task == Task::kDerive ? Json{{"base", input.base}, {"slot", input.slot}}
                                    : Json{{"word", input.base}};
  Json& list = line["answers"] = Json::array();
  if (answers.ok()) {
    for (const Answer& answer : *answers) list.push_back(ToJson(answer));
  } else {
    line["error"] = answers.status().message();
  }
  return line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

// Text that is no word could break the columns or the encoding, so it is not repeated.
std::string_view IfWord(std::string_view text) { return Word::Parse(text).ok() ? text : ""; }

}  // namespace

Printer::Printer(Task task, Format format, bool header) : task_(task), format_(format) {
  if (format == Format::kTable || (format == Format::kTsv && header)) {
    AddRow(task == Task::kDerive ? Row{"base", "slot", "word", "rule", "confidence"}
                                 : Row{"word", "parents", "class", "rule", "confidence"});
  }
}

void Printer::Add(const Cell& input, const Answers& answers) {
  if (format_ == Format::kJsonl) {
    text_ += ToJsonLine(task_, input, answers);
    return;
  }
  if (!answers.ok() || answers->empty()) return AddRow({IfWord(input.base), IfWord(input.slot)});
  for (const Answer& answer : *answers) {
    char digits[8];
    const std::string_view confidence(
        digits,
        std::to_chars(digits, std::end(digits), answer.confidence, std::chars_format::fixed, 3)
            .ptr);
    const std::string text = AnswerText(task_, answer);
    AddRow(task_ == Task::kDerive ? Row{input.base, input.slot, text, answer.rule, confidence}
                                  : Row{input.base, text, kClassNames[Index(answer.word_class)],
                                        answer.rule, confidence});
  }
}

void Printer::AddRow(const Row& row) {
  if (format_ == Format::kTable) {
    std::ranges::copy(row, table_.emplace_back().begin());
    for (size_t i = 0; i < row.size(); ++i) widths_[i] = std::max(widths_[i], Width(row[i]));
    return;
  }
  for (const std::string_view cell : row) text_.append(cell).push_back('\t');
  text_.back() = '\n';
}

std::string Printer::Take() {
  for (const auto& row : std::exchange(table_, {})) {
    std::string line;
    for (size_t i = 0; i < row.size(); ++i)
      line.append(row[i]).append(widths_[i] + 2 - Width(row[i]), ' ');
    text_.append(absl::StripTrailingAsciiWhitespace(line)).push_back('\n');
  }
  return std::exchange(text_, {});
}

}  // namespace wordkin
