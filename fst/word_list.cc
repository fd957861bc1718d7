#include "fst/word_list.h"

#include <algorithm>
#include <cmath>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "text/table.h"

namespace wordkin {
namespace {

// Without a header, a line has the first two.
constexpr Column kColumns[] = {{"word"},
                               {"count", false},
                               {"pos", false},
                               {"lists", false},
                               {"frequency", false},
                               {"cased_frequency", false},
                               {"inflected_frequency", false},
                               {"lemma", false},
                               {"standard", false}};

bool IsCount(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

// Frequency lists have the count before or after the word, and often only a space between them.
std::pair<std::string_view, std::string_view> WordAndCount(Row row) {
  std::pair cells(row[0], row[1]);
  if (std::ranges::all_of(row.subspan(1), &std::string_view::empty)) {
    const size_t first = row[0].find(' ');
    const size_t last = row[0].rfind(' ');
    if (first != std::string_view::npos && IsCount(row[0].substr(last + 1))) {
      return {row[0].substr(0, last), row[0].substr(last + 1)};
    }
    if (first != std::string_view::npos && IsCount(row[0].substr(0, first))) {
      return {row[0].substr(first + 1), row[0].substr(0, first)};
    }
  }
  if (IsCount(cells.first) && !cells.second.empty() && !IsCount(cells.second))
    std::swap(cells.first, cells.second);
  return cells;
}

absl::StatusOr<std::uint8_t> ParseByte(std::string_view cell, int steps) {
  double value = 0;
  if (!cell.empty() && (!absl::SimpleAtod(cell, &value) || !(value >= 0) || value * steps > 255)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is not a number from 0 to ", 255 / steps));
  }
  return static_cast<std::uint8_t>(std::lround(value * steps));
}

absl::StatusOr<LexiconItem> ParseItem(std::string_view text, Row row, int line) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(text));
  if (word.letters.empty()) return absl::InvalidArgumentError("the word is empty");
  LexiconItem item{ToUtf8(word.folded), {.capitals = Capitals(word.letters)}};
  item.variant = !row[8].empty();
  item.link = row[item.variant ? 8 : 7];
  item.line = line;
  ABSL_ASSIGN_OR_RETURN(item.form.pos, ParsePosCell(row[2]));
  ABSL_ASSIGN_OR_RETURN(item.form.lists, ParseByte(row[3].empty() ? "1" : row[3], 1));
  ABSL_ASSIGN_OR_RETURN(item.frequency, ParseByte(row[4], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.cased_frequency, ParseByte(row[5], kZipfSteps));
  ABSL_ASSIGN_OR_RETURN(item.form.inflected_frequency, ParseByte(row[6], kZipfSteps));
  return item;
}

}  // namespace

absl::StatusOr<PosSet> ParsePosCell(std::string_view cell) {
  PosSet set = 0;
  for (const std::string_view name : absl::StrSplit(cell, ' ', absl::SkipEmpty())) {
    const std::optional<PosSet> pos = ParsePos(name);
    if (!pos) {
      return absl::InvalidArgumentError(absl::StrCat("'", name, "' is not a part of speech; use ",
                                                     absl::StrJoin(kPosNames, ", ")));
    }
    set |= *pos;
  }
  return set;
}

absl::StatusOr<std::vector<LexiconItem>> ReadWordList(const std::filesystem::path& path) {
  std::vector<LexiconItem> items;
  std::vector<double> counts;
  double total = 0;
  ABSL_RETURN_IF_ERROR(
      ReadList(path, kColumns, /*unnamed=*/2, [&](Row row, int line) -> absl::Status {
        const auto [word, cell] = WordAndCount(row);
        double& count = counts.emplace_back();
        if (!cell.empty() && !(absl::SimpleAtod(cell, &count) && count >= 0 && count < 1e18)) {
          return absl::InvalidArgumentError(absl::StrCat(
              "'", cell, "' is not a count; other columns need a header, such as word and pos"));
        }
        total += count;
        ABSL_ASSIGN_OR_RETURN(items.emplace_back(), ParseItem(word, row, line));
        return absl::OkStatus();
      }));
  for (size_t i = 0; i < items.size(); ++i) {
    if (counts[i] == 0 || items[i].frequency != 0) continue;
    const double zipf = 9 + std::log10(counts[i] / total);
    items[i].frequency = static_cast<std::uint8_t>(std::max(1.0, std::round(zipf * kZipfSteps)));
  }
  return items;
}

}  // namespace wordkin
