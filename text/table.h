// Tables as people save them: with tabs, semicolons or commas, with a title, with empty rows.
#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"

namespace wordkin {

// Above a header.
inline constexpr int kMaxTitleLines = 10;

struct Column {
  std::string_view name;
  bool required = true;
  std::array<std::string_view, 4> synonyms{};
};

// In any letter case. SIZE_MAX if it is absent.
size_t FindColumn(std::span<const std::string> names, const Column& column);

struct Header {
  struct Search {
    // Of a table with one column.
    char separator = '\t';
    // The names are no chance, as where the user gave one, so a line with them is the header
    // whatever is round it.
    bool trusted = false;
  };

  // The first line whose cells `fit`, unless it or a line above it looks like data: a list of
  // words may well have "word" or "form" in it.
  static std::optional<Header> Find(std::string_view text,
                                    absl::FunctionRef<bool(std::span<const std::string>)> fit,
                                    const Search& search);
  // One that names the required columns. Two or more of them are trusted.
  static std::optional<Header> Find(std::string_view text, std::span<const Column> columns);

  // Whether the first row has a number in a column where this line has a name.
  bool StandsAboveNumbers() const;

  char separator = '\t';
  std::vector<std::string> names;
  int line = 0;           // 0 stands for a table without a header.
  int title_line = 0;     // The first above it that is not empty, if there is one.
  std::string_view text;  // Its own line.
  std::string_view body;  // What follows.
};

// The separator of lines without a header, if they have any: a tab, or else the one that comes
// first in most of them.
std::optional<char> GuessSeparator(std::span<const std::string_view> lines);
// The first few hundred that are not empty, by which the layout of a list is judged.
std::vector<std::string_view> SampleLines(std::string_view text);

struct Row {
  // Empty past the end.
  std::string_view operator[](size_t i) const { return i < cells.size() ? cells[i] : ""; }

  std::span<const std::string_view> cells;  // Without spaces and quotes round them.
  std::string_view text;                    // As it stands.
  int line = 0;
};

using VisitRow = absl::FunctionRef<absl::Status(const Row&)>;

// Visits the rows of the body that are not empty, each without the empty cells at its end. Errors,
// those of `visit` too, name `source` and the line.
absl::Status ReadRows(std::string_view source, const Header& header, VisitRow visit);

// The same, with the cells in the order of `columns`. It tells the user of a title, and of other
// columns than these, which it ignores. Only the first column, an index, can lack a name.
absl::Status ReadTable(std::string_view source, const Header& header,
                       std::span<const Column> columns, VisitRow visit);

// "; did you mean 'NAME'?" if the name is close to that of a column which the header lacks.
std::string SuggestColumn(std::string_view name, const Header& header,
                          std::span<const Column> columns);

// What R, pandas, a spreadsheet or a person writes in a cell that has no value.
bool IsPlaceholder(std::string_view cell);
// Whether a header could have it as a name: it is no number, or a year, or the 0 of pandas.
bool CanNameAColumn(std::string_view cell);

// The cell of a column `verdict`. An empty one is not wrong.
absl::StatusOr<bool> IsWrong(std::string_view verdict);

// CSV for a path that ends in .csv, and otherwise TSV.
std::string WriteTable(std::span<const std::vector<std::string>> rows,
                       const std::filesystem::path& path);

}  // namespace wordkin
