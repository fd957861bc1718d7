#include "fst/word_list.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "text/encoding.h"
#include "text/record.h"

namespace wordkin {
namespace {

constexpr Column kColumns[] = {{"word"},
                               {"count", false},
                               {"pos", false},
                               {"lists", false},
                               {"frequency", false},
                               {"cased_frequency", false},
                               {"inflected_frequency", false},
                               {"lemma", false},
                               {"standard", false},
                               {"freq", false}};
// The layout of a list is judged by its first lines.
constexpr int kSampleLines = 200;

using Visit = absl::FunctionRef<absl::Status(Row, int line)>;

bool IsCount(std::string_view text) {
  return !text.empty() && absl::ascii_isdigit(text[0]) &&
         text.find_first_not_of("0123456789.") == std::string_view::npos;
}

// Where a plain list has its counts.
struct Layout {
  // The word and its count, if the line is laid out so.
  std::optional<std::pair<std::string_view, std::string_view>> Cut(std::string_view line) const {
    const size_t at = count_first ? line.find(separator) : line.rfind(separator);
    if (at == std::string_view::npos) return std::nullopt;
    std::pair cells(absl::StripAsciiWhitespace(line.substr(0, at)),
                    absl::StripAsciiWhitespace(line.substr(at + 1)));
    if (count_first) std::swap(cells.first, cells.second);
    cells.second = absl::StripSuffix(absl::StripPrefix(cells.second, "\""), "\"");
    return IsCount(cells.second) ? std::optional(cells) : std::nullopt;
  }

  char separator = '\t';
  bool count_first = false;
};

std::vector<std::string_view> FirstLines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty() && std::ssize(lines) < kSampleLines) {
    if (const auto line = absl::StripAsciiWhitespace(TakeLine(text)); !line.empty())
      lines.push_back(line);
  }
  return lines;
}

// "word" may also be one of the words, further down or with its count.
bool IsTable(std::span<const std::string_view> lines) {
  for (const std::string_view& line :
       lines.first(std::min<size_t>(lines.size(), kMaxTitleLines + 1))) {
    if (HasHeader(line, kColumns) && std::ranges::none_of(line, absl::ascii_isdigit)) {
      return &line == lines.data() || line.find_first_of("\t;,") != std::string_view::npos;
    }
  }
  return false;
}

// A list has words with commas in them too, so only what most lines have is a separator.
absl::Status ReadPlainList(const std::filesystem::path& path, std::string_view text, Visit visit) {
  const std::vector<std::string_view> sample = FirstLines(text);
  const auto mostly = [&](const auto& holds) {
    return 2 * std::ranges::count_if(sample, holds) > std::ssize(sample);
  };
  std::optional<Layout> layout;
  std::string unexplained = "\t";  // Separators of other columns than counts.
  for (const char separator : {'\t', ';', ',', ' '}) {
    for (const Layout each : {Layout{separator, false}, Layout{separator, true}}) {
      if (!layout && mostly([&](std::string_view line) { return each.Cut(line).has_value(); }))
        layout = each;
    }
    if (separator != ' ' &&
        mostly([&](std::string_view line) { return absl::StrContains(line, separator); }))
      unexplained += separator;
  }
  std::deque<std::string> unquoted;
  bool started = !layout;
  const auto read = [&](std::string_view line, int number) -> absl::Status {
    ABSL_RETURN_IF_ERROR(CheckLineSize(line));
    const auto cells = layout ? layout->Cut(line) : std::nullopt;
    started |= cells.has_value();
    const bool title = !started && number <= kMaxTitleLines &&
                       line.find_first_of(unexplained + " ") != std::string_view::npos;
    if (title || line.find_first_not_of(unexplained) == std::string_view::npos)
      return absl::OkStatus();
    const std::string_view word = cells ? cells->first : line;
    if (!word.starts_with('"') && word.size() > 1 &&
        word.find_first_of(unexplained) != std::string_view::npos) {
      return absl::InvalidArgumentError(
          "expected a word and perhaps its count; other columns need a header, such as word and "
          "pos");
    }
    const std::string_view row[std::size(kColumns)] = {Unquote(word, unquoted),
                                                       cells ? cells->second : ""};
    return visit(row, number);
  };
  for (int number = 1; !text.empty(); ++number) {
    const absl::Status status = read(absl::StripAsciiWhitespace(TakeLine(text)), number);
    if (!status.ok()) return At(absl::StrCat(path.string(), ":", number), status);
  }
  return absl::OkStatus();
}

absl::StatusOr<std::uint8_t> ParseByte(std::string_view cell, int steps) {
  double value = 0;
  if (!cell.empty() && (!absl::SimpleAtod(cell, &value) || !(value >= 0) || value * steps > 255)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is not a number from 0 to ", 255 / steps,
                     steps > 1 ? ", the Zipf scale; call a column of raw counts `count`" : ""));
  }
  return static_cast<std::uint8_t>(std::lround(value * steps));
}

absl::StatusOr<LexiconItem> ParseItem(Row row, int line) {
  ABSL_ASSIGN_OR_RETURN(const Word word, Word::Parse(row[0]));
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
  const auto add = [&](Row row, int line) -> absl::Status {
    const std::string_view cell = row[1].empty() ? row.back() : row[1];
    double& count = counts.emplace_back();
    if (!cell.empty() && !(absl::SimpleAtod(cell, &count) && count >= 0 && count < 1e18)) {
      return absl::InvalidArgumentError(absl::StrCat("'", cell, "' is not a count"));
    }
    total += count;
    ABSL_ASSIGN_OR_RETURN(items.emplace_back(), ParseItem(row, line));
    return absl::OkStatus();
  };
  ABSL_ASSIGN_OR_RETURN(const MappedFile file, OpenText(path));
  const std::string_view text = StripByteOrderMark(file.bytes());
  ABSL_RETURN_IF_ERROR(IsTable(FirstLines(text)) ? ReadTable(path, kColumns, add)
                                                 : ReadPlainList(path, text, add));
  for (size_t i = 0; i < items.size(); ++i) {
    if (counts[i] == 0 || items[i].frequency != 0) continue;
    const double zipf = 9 + std::log10(counts[i] / total);
    items[i].frequency = static_cast<std::uint8_t>(std::max(1.0, std::round(zipf * kZipfSteps)));
  }
  return items;
}

}  // namespace wordkin
