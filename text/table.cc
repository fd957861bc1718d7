#include "text/table.h"

#include <algorithm>
#include <map>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/codec.h"
#include "text/counts.h"
#include "text/edits.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/record.h"

namespace wordkin {
namespace {

constexpr size_t kSampleLines = 200;

std::vector<std::string> CellsOf(std::string_view line, char separator) {
  Record record;
  record.Take(line, separator);
  std::deque<std::string> storage;
  std::vector<std::string> cells;
  for (const std::string_view cell : record.cells) cells.emplace_back(Unquote(cell, storage));
  return cells;
}

size_t CountFilled(std::span<const std::string> cells) {
  return cells.size() - std::ranges::count_if(cells, &std::string::empty);
}

// A title has fewer cells than the header, or is a phrase or a comment, or stands apart.
bool IsTitle(std::span<const std::string_view> lines, const Header& header) {
  const auto is_row = [&](std::string_view line) {
    const std::vector<std::string> cells = CellsOf(line, header.separator);
    return CountFilled(cells) >= CountFilled(header.names) && !line.starts_with('#') &&
           !absl::StrContains(cells[0], ' ');
  };
  const bool apart = lines.size() > 1 && CountFilled(CellsOf(lines[1], header.separator)) == 0;
  return std::ranges::none_of(lines.subspan(apart ? 1 : 0), is_row);
}

bool IsHeader(const Header& header, std::span<const std::string_view> above) {
  return std::ranges::all_of(header.names, CanNameAColumn) &&
         (IsTitle(above, header) || header.StandsAboveNumbers());
}

bool IsNamed(std::string_view name, const Column& column) {
  const auto is = [&](std::string_view own) { return absl::EqualsIgnoreCase(own, name); };
  return !name.empty() && (is(column.name) || std::ranges::any_of(column.synonyms, is));
}

// The place of each of the columns.
absl::StatusOr<std::vector<size_t>> Places(std::string_view source, const Header& header,
                                           std::span<const Column> columns) {
  std::vector<size_t> places;
  for (const Column& column : columns) places.push_back(FindColumn(header.names, column));
  for (size_t place = 0; place < header.names.size(); ++place) {
    const std::string& name = header.names[place];
    if (name.empty() || std::ranges::count(places, place) > 0) continue;
    const std::string start = absl::StrCat(source, ":", header.line, ": the column '", name, "'");
    const auto is_it = [&](const Column& each) { return absl::EqualsIgnoreCase(each.name, name); };
    if (std::ranges::any_of(columns, is_it))
      return absl::InvalidArgumentError(start + " is there twice");
    Tell(Note::kCaution, absl::StrCat(start, " is ignored", SuggestColumn(name, header, columns)));
  }
  return places;
}

}  // namespace

size_t FindColumn(std::span<const std::string> names, const Column& column) {
  auto found =
      std::ranges::find_if(names, [&](auto& name) { return IsNamed(name, {column.name}); });
  for (const std::string_view synonym : column.synonyms) {
    if (found != names.end()) break;
    found = std::ranges::find_if(names, [&](auto& name) { return IsNamed(name, {synonym}); });
  }
  return found == names.end() ? SIZE_MAX : found - names.begin();
}

std::optional<Header> Header::Find(std::string_view text,
                                   absl::FunctionRef<bool(std::span<const std::string>)> fit,
                                   const Search& search) {
  std::vector<std::string_view> above;
  for (text = StripByteOrderMark(text); above.size() <= kMaxTitleLines && !text.empty();) {
    const std::string_view line = TakeLine(text);
    if (line.size() > kMaxLineSize) break;
    // The separator that gives the most cells goes first, since with any other the line is one
    // cell.
    std::array separators = {search.separator, '\t', ';', ','};
    std::ranges::stable_sort(separators, std::greater(),
                             [&](char each) { return std::ranges::count(line, each); });
    for (const char separator : separators) {
      Header header{
          separator, CellsOf(line, separator), static_cast<int>(above.size()) + 1, 0, line, text};
      if (!fit(header.names)) continue;
      const auto title = std::ranges::find_if(
          above, [&](std::string_view each) { return CountFilled(CellsOf(each, separator)) > 0; });
      if (title != above.end()) header.title_line = static_cast<int>(title - above.begin()) + 1;
      if (search.trusted || IsHeader(header, {title, above.end()})) return header;
      return std::nullopt;
    }
    above.push_back(line);
  }
  return std::nullopt;
}

std::optional<Header> Header::Find(std::string_view text, std::span<const Column> columns) {
  const auto fit = [&](std::span<const std::string> names) {
    return std::ranges::all_of(columns, [&](const Column& column) {
      return !column.required || FindColumn(names, column) != SIZE_MAX;
    });
  };
  return Find(text, fit, {.trusted = std::ranges::count(columns, true, &Column::required) > 1});
}

bool Header::StandsAboveNumbers() const {
  const std::vector<std::string_view> rows = SampleLines(body);
  const std::vector<std::string> cells = CellsOf(rows.empty() ? "" : rows[0], separator);
  for (size_t i = 0; i < std::min(cells.size(), names.size()); ++i) {
    const bool is_name = names[i].find_first_of("0123456789") != 0 && !names[i].empty() &&
                         !absl::ascii_ispunct(names[i][0]) && !IsPlaceholder(names[i]);
    if (IsNumber(cells[i]) && is_name) return true;
  }
  return false;
}

std::optional<char> GuessSeparator(std::span<const std::string_view> lines) {
  std::map<char, size_t> counts;
  for (const std::string_view line : lines) {
    if (absl::StrContains(line, '\t')) return '\t';
    // Between spaces, 35,000 is one number.
    for (const std::string_view piece : absl::StrSplit(line, ' ')) {
      const size_t at = piece.find_first_of(";,");
      if (at == std::string_view::npos || (piece != line && IsNumber(piece))) continue;
      ++counts[piece[at]];
      break;
    }
  }
  if (counts.empty()) return std::nullopt;
  return counts[','] > counts[';'] ? ',' : ';';
}

std::vector<std::string_view> SampleLines(std::string_view text) {
  std::vector<std::string_view> lines;
  for (text = StripByteOrderMark(text); !text.empty() && lines.size() < kSampleLines;) {
    const std::string_view line = TakeLine(text).substr(0, kMaxLineSize);
    if (line.find_first_not_of(" \t;,") != std::string_view::npos) lines.push_back(line);
  }
  return lines;
}

absl::Status ReadRows(std::string_view source, const Header& header, VisitRow visit) {
  Record record;
  std::deque<std::string> unquoted;
  const auto read = [&](std::string_view text, int line) -> absl::Status {
    ABSL_RETURN_IF_ERROR(CheckLineSize(text));
    if (record.stray_quote) return absl::InvalidArgumentError("a quotation mark is not closed");
    unquoted.clear();
    for (std::string_view& cell : record.cells) cell = Unquote(cell, unquoted);
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    // Tables that were joined repeat their header.
    if (record.cells.empty() ||
        (record.cells.size() > 1 && StripByteOrderMark(text) == header.text))
      return absl::OkStatus();
    return visit({record.cells, text, line});
  };
  std::string_view rest = header.body;
  for (int line = header.line + 1; !rest.empty(); line += static_cast<int>(record.lines)) {
    std::string_view window = rest.substr(0, 2 * kMaxLineSize);
    record.Take(window, header.separator, header.names.size());
    const absl::Status status = read({rest.begin(), record.end}, line);
    if (!status.ok()) return At(absl::StrCat(source, ":", line), status);
    rest.remove_prefix(window.data() - rest.data());
  }
  return absl::OkStatus();
}

absl::Status ReadTable(std::string_view source, const Header& header,
                       std::span<const Column> columns, VisitRow visit) {
  if (header.title_line > 0) {
    Tell(Note::kCaution, absl::StrCat(source, ":", header.title_line,
                                      ": what stands above the header is taken for a title"));
  }
  ABSL_ASSIGN_OR_RETURN(const std::vector<size_t> places, Places(source, header, columns));
  std::vector<std::string_view> cells(columns.size());
  return ReadRows(source, header, [&](const Row& row) {
    if (row.cells.size() > header.names.size()) {
      return absl::InvalidArgumentError(
          absl::StrCat(row.cells.size(), " cells, but the header has ", header.names.size()));
    }
    for (size_t i = 1; i < row.cells.size(); ++i) {
      if (!header.names[i].empty() || row[i].empty()) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("'", row[i], "' stands in a column that the header does not name"));
    }
    for (size_t i = 0; i < columns.size(); ++i) {
      cells[i] = row[places[i]];
      if (cells[i].empty() && columns[i].required)
        return absl::InvalidArgumentError(
            absl::StrCat("the cell '", columns[i].name, "' is empty"));
    }
    return visit({cells, row.text, row.line});
  });
}

std::string SuggestColumn(std::string_view name, const Header& header,
                          std::span<const Column> columns) {
  std::vector<std::string> absent;
  for (const Column& column : columns) {
    if (FindColumn(header.names, column) == SIZE_MAX) absent.emplace_back(column.name);
  }
  return Suggestion(name, absent);
}

bool IsPlaceholder(std::string_view cell) {
  constexpr std::string_view kAll[] = {"NA",   "N/A",  "n/a", "#N/A", "<NA>", "NaN",
                                       "NULL", "None", "-",   "--",   "?",    "_"};
  return std::ranges::count(kAll, cell) > 0;
}

bool CanNameAColumn(std::string_view cell) {
  return !IsNumber(cell) || cell == "0" || (cell.size() == 4 && cell >= "1500" && cell < "2100");
}

absl::StatusOr<bool> IsWrong(std::string_view verdict) {
  if (verdict.empty() || IsNamed(verdict, {"right", false, {"correct", "ok", "yes"}})) return false;
  if (IsNamed(verdict, {"wrong", false, {"incorrect", "no"}})) return true;
  return absl::InvalidArgumentError(
      absl::StrCat("'", verdict, "' is not a verdict; use right or wrong"));
}

std::string WriteTable(std::span<const std::vector<std::string>> rows,
                       const std::filesystem::path& path) {
  const bool csv =
      absl::EqualsIgnoreCase(SplitCompression(path).first.extension().string(), ".csv");
  const std::string_view separator = csv ? "," : "\t";
  const auto quote = [&](std::string* out, const std::string& cell) {
    *out += QuoteCell(cell, separator[0]);
  };
  std::string text;
  for (const auto& row : rows) absl::StrAppend(&text, absl::StrJoin(row, separator, quote), "\n");
  return text;
}

}  // namespace wordkin
