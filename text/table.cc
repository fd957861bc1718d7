#include "text/table.h"

#include <algorithm>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "text/encoding.h"
#include "text/record.h"

namespace wordkin {
namespace {

struct Header {
  char separator = '\t';
  size_t width = 0;
  std::vector<size_t> places;  // Of each column; `width` where it is absent.
  int line = 0;
  bool open_ended = false;  // A row may have further cells.
};

// The cells of one line, without their quotes.
struct Cells : Record {
  void Split(std::string_view line, char separator) {
    unquoted.clear();
    Take(line, separator);
    for (std::string_view& cell : cells) cell = Unquote(cell, unquoted);
  }

  std::deque<std::string> unquoted;
};

std::optional<Header> TakeHeader(std::string_view& text, std::span<const Column> columns) {
  text = StripByteOrderMark(text);
  Cells row;
  const std::vector<std::string_view>& cells = row.cells;
  for (int number = 1; number <= kMaxTitleLines + 1 && !text.empty(); ++number) {
    const std::string_view line = TakeLine(text);
    for (const char separator : kSeparators) {
      row.Split(line.substr(0, kMaxLineSize), separator);
      Header header{separator, cells.size(), {}, number};
      for (const Column& column : columns) {
        const auto cell = std::ranges::find_if(cells, [&](std::string_view name) {
          return absl::EqualsIgnoreCase(name, column.name);
        });
        if (cell == cells.end() && column.required) break;
        header.places.push_back(cell - cells.begin());
      }
      if (header.places.size() == columns.size()) return header;
    }
  }
  return std::nullopt;
}

absl::Status Select(const Header& header, std::span<const Column> columns,
                    std::vector<std::string_view>& cells, std::vector<std::string_view>& row) {
  while (cells.size() > header.width && (header.open_ended || cells.back().empty()))
    cells.pop_back();
  if (cells.size() > header.width) {
    return absl::InvalidArgumentError(
        absl::StrCat(cells.size(), " cells, but the header has ", header.width));
  }
  cells.resize(header.width + 1);
  for (size_t i = 0; i < columns.size(); ++i) {
    row[i] = cells[header.places[i]];
    if (row[i].empty() && columns[i].required) {
      return absl::InvalidArgumentError(absl::StrCat("the cell '", columns[i].name, "' is empty"));
    }
  }
  return absl::OkStatus();
}

absl::Status ReadRows(const std::filesystem::path& path, std::string_view text,
                      const Header& header, std::span<const Column> columns,
                      absl::FunctionRef<absl::Status(Row, int line)> visit) {
  Cells split;
  std::vector<std::string_view> row(columns.size());
  const auto read = [&](std::string_view line, int number) -> absl::Status {
    ABSL_RETURN_IF_ERROR(CheckLineSize(line));
    split.Split(line, header.separator);
    if (std::ranges::all_of(split.cells, &std::string_view::empty)) return absl::OkStatus();
    if (!split.closed) return absl::InvalidArgumentError("a quoted cell does not end on its line");
    ABSL_RETURN_IF_ERROR(Select(header, columns, split.cells, row));
    return visit(row, number);
  };
  for (int number = header.line + 1; !text.empty(); ++number) {
    const absl::Status status = read(TakeLine(text), number);
    if (!status.ok()) return At(absl::StrCat(path.string(), ":", number), status);
  }
  return absl::OkStatus();
}

}  // namespace

std::string_view StripByteOrderMark(std::string_view text) {
  return absl::StripPrefix(text, "\xEF\xBB\xBF");
}

std::string_view TakeLine(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  absl::ConsumePrefix(&text, "\r");
  absl::ConsumePrefix(&text, "\n");
  return line;
}

bool HasHeader(std::string_view text, std::span<const Column> columns) {
  return TakeHeader(text, columns).has_value();
}

absl::Status ReadTable(const std::filesystem::path& path, std::span<const Column> columns,
                       absl::FunctionRef<absl::Status(Row, int line)> visit) {
  ABSL_ASSIGN_OR_RETURN(const MappedFile file, OpenText(path));
  std::string_view text = file.bytes();
  const std::optional<Header> header = TakeHeader(text, columns);
  if (!header) {
    std::vector<std::string_view> names;
    for (const Column& column : columns) {
      if (column.required) names.push_back(column.name);
    }
    return absl::InvalidArgumentError(absl::StrCat(path.string(),
                                                   ":1: expected UTF-8 text with a header naming ",
                                                   absl::StrJoin(names, ", ")));
  }
  return ReadRows(path, text, *header, columns, visit);
}

absl::Status ReadList(const std::filesystem::path& path, std::span<const Column> columns,
                      size_t unnamed, absl::FunctionRef<absl::Status(Row, int line)> visit) {
  ABSL_ASSIGN_OR_RETURN(const MappedFile file, OpenText(path));
  std::string_view text = file.bytes();
  std::optional<Header> header = TakeHeader(text, columns);
  // Further down, a column's name alone is more likely an entry of the list.
  const auto is_named = [&](size_t place) { return place < header->width; };
  if (!header || (header->line > 1 && std::ranges::count_if(header->places, is_named) == 1)) {
    text = StripByteOrderMark(file.bytes());
    const auto* separator =
        std::ranges::find_if(kSeparators, [&](char each) { return absl::StrContains(text, each); });
    header = {.separator = separator == std::end(kSeparators) ? '\t' : *separator,
              .width = unnamed,
              .open_ended = true};
    for (size_t i = 0; i < columns.size(); ++i) header->places.push_back(std::min(i, unnamed));
  }
  return ReadRows(path, text, *header, columns, visit);
}

}  // namespace wordkin
