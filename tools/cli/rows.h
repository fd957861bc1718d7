// Rows of cells, as a table with aligned columns or as TSV.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "hybrid/answer_json.h"

namespace wordkin {

enum class Format : std::uint8_t { kTable, kTsv, kJsonl };

struct RowStyle {
  Format format = Format::kTable;
  bool header = false;  // Also in TSV.
};

class Rows {
 public:
  // Where the language is guessed, each row gets it as a further column. JSON has no header.
  Rows(const RowStyle& style, bool guesses, std::initializer_list<std::string_view> header);

  // Missing cells are empty.
  void Add(std::initializer_list<std::string_view> cells, std::string_view language);
  // A line of JSON, which gains the language in the same way.
  void AddJson(Json line, std::string_view language);

  // In bytes, and not for a table.
  size_t size() const { return text_.size(); }

  // What was added since the last call.
  std::string Take();

 private:
  Format format_;
  bool guesses_;
  std::string text_;
  std::vector<std::vector<std::string>> table_;
  std::vector<size_t> widths_;
};

// To three places.
std::string FormatConfidence(float confidence);
// In a table, it also says whether the answer is the core's.
std::string RuleCell(const Answer& answer, Format format);

// Text that is no word could break the columns or the encoding, so it is not repeated.
std::string_view IfWord(std::string_view text);

}  // namespace wordkin
