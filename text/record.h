// One row of a table, cut into cells.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace wordkin {

struct Record {
  // Removes one from the text. Quotes round a cell let it hold separators and line breaks. Between
  // tabs a quotation mark may also be a token, so there they count only as a spreadsheet writes
  // them, and not if the line has the table's `width` only without them.
  void Take(std::string_view& text, char separator, size_t width = 0);

  std::vector<std::string_view> cells;  // As they stand.
  const char* end = nullptr;            // Before its line ending.
  std::uint32_t lines = 0;
  bool stray_quote = false;  // In CSV, one opens a cell and none closes it.
  bool undecided = false;    // More text might close one.

 private:
  void Cut(std::string_view& text, char separator, bool quotes);
};

// The cell without spaces and quotes round it. If it has to be rewritten, that goes into `storage`.
std::string_view Unquote(std::string_view cell, std::deque<std::string>& storage);

// The cell in quotes, if it needs them. In CSV, which is the format of spreadsheets, an apostrophe
// goes before what they would run as a formula.
std::string QuoteCell(std::string_view text, char separator);

}  // namespace wordkin
