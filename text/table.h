// Lines and tables as people save them: with or without a byte order mark, with any line ending.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace wordkin {

// Above a header.
inline constexpr int kMaxTitleLines = 10;
inline constexpr char kSeparators[] = {'\t', ';', ','};

std::string_view StripByteOrderMark(std::string_view text);

// Removes the first line and its ending (LF, CRLF or CR) from `text`, and returns the line.
std::string_view TakeLine(std::string_view& text);

struct Column {
  std::string_view name;
  bool required = true;
};

using Row = std::span<const std::string_view>;

// Calls `visit` with the cells of each row, trimmed and in the order of `columns`; an absent
// optional column gives empty cells. The header is the first line that names the required
// columns, in any case and order, and its separator (tab, semicolon or comma) is the table's.
// Title lines above it and empty rows are skipped. Errors, those of `visit` too, name the line.
absl::Status ReadTable(const std::filesystem::path& path, std::span<const Column> columns,
                       absl::FunctionRef<absl::Status(Row, int line)> visit);

// The same for a list that people type, whose header is optional. Without one, the cells of a line
// are the first `unnamed` columns, and further cells are ignored.
absl::Status ReadList(const std::filesystem::path& path, std::span<const Column> columns,
                      size_t unnamed, absl::FunctionRef<absl::Status(Row, int line)> visit);

// Whether ReadTable would find a header in `text`.
bool HasHeader(std::string_view text, std::span<const Column> columns);

}  // namespace wordkin
