#include "tools/cli/rows.h"

#include <charconv>
#include <nlohmann/json.hpp>

#include "absl/container/inlined_vector.h"
#include "text/columns.h"
#include "text/word.h"

namespace wordkin {

Rows::Rows(const RowStyle& style, bool guesses, std::initializer_list<std::string_view> header)
    : format_(style.format), guesses_(guesses), widths_(header.size() + (guesses_ ? 1 : 0)) {
  if (format_ == Format::kTable || (format_ == Format::kTsv && style.header)) Add(header, "lang");
}

void Rows::Add(std::initializer_list<std::string_view> cells, std::string_view language) {
  absl::InlinedVector<std::string_view, 8> row(cells);
  row.resize(widths_.size());
  if (guesses_) row.back() = language;
  if (format_ == Format::kTable) {
    table_.emplace_back(row.begin(), row.end());
    return;
  }
  for (const std::string_view cell : row) text_.append(cell).push_back('\t');
  text_.back() = '\n';
}

void Rows::AddJson(Json line, std::string_view language) {
  if (guesses_) line["lang"] = language.empty() ? Json() : Json(language);
  text_ += ToLine(line);
}

std::string Rows::Take() {
  if (!table_.empty()) text_ += AlignColumns(std::exchange(table_, {}), widths_);
  return std::exchange(text_, {});
}

std::string FormatConfidence(float confidence) {
  char digits[8];
  return {digits,
          std::to_chars(digits, std::end(digits), confidence, std::chars_format::fixed, 3).ptr};
}

std::string RuleCell(const Answer& answer, Format format) {
  const bool marked = format == Format::kTable && answer.core && answer.rule != "core";
  return marked ? answer.rule + " (core)" : answer.rule;
}

std::string_view IfWord(std::string_view text) { return Word::Parse(text).ok() ? text : ""; }

}  // namespace wordkin
