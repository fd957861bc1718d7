#include "hybrid/known_file.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "fst/syntax.h"
#include "hybrid/answer.h"
#include "text/counts.h"
#include "text/file.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/table.h"

namespace wordkin {
namespace {

enum Field : std::uint8_t { kWord, kParents, kPos, kVerdict, kClass, kFields };
constexpr Column kColumns[] = {{"word"},
                               {"parents", false, {"wf_parents"}},
                               {"pos", false, {"upos"}},
                               {"verdict", false},
                               {"class", false, {"wf_class"}},
                               // These say nothing that a known word needs.
                               {"count", false, {"freq", "frequency"}},
                               {"rule", false},
                               {"confidence", false},
                               {"lang", false}};

// People put these between parents, in place of a space.
constexpr std::string_view kJoiners = ",;+|";

absl::StatusOr<Word> ParseWord(std::string_view text) {
  ABSL_ASSIGN_OR_RETURN(Word word, Word::Parse(text));
  if (word.letters.empty()) return absl::InvalidArgumentError("a word is empty");
  return word;
}

Letters Folded(std::string_view text) { return Word::Parse(text).value_or(Word()).folded; }

// Whether the word has the first few letters of the part.
bool HasStartOf(std::string_view word, std::string_view part, size_t letters) {
  const Letters start = Folded(part).substr(0, letters);
  return !start.empty() && Folded(word).find(start) != Letters::npos;
}

std::vector<std::string_view> SplitParents(std::string_view cell, std::string_view word) {
  if (cell.find_first_of(kJoiners) != std::string_view::npos &&
      word.find_first_of(kJoiners) == std::string_view::npos) {
    std::vector<std::string_view> parts =
        absl::StrSplit(cell, absl::ByAnyChar(absl::StrCat(kJoiners, " ")), absl::SkipEmpty());
    const auto is_part = [&](std::string_view part) { return HasStartOf(word, part, 1); };
    if (parts.size() > 1 && std::ranges::all_of(parts, is_part)) return parts;
  }
  return absl::StrSplit(cell, ' ', absl::SkipEmpty());
}

absl::StatusOr<KnownRow> ParseRow(const Row& cells) {
  KnownRow row{.called_unmotivated = absl::EqualsIgnoreCase(cells[kClass], "unmotivated"),
               .line = cells.line};
  ABSL_ASSIGN_OR_RETURN(row.word, ParseWord(cells[kWord]));
  ABSL_ASSIGN_OR_RETURN(row.pos, ParsePosCell(cells[kPos]));
  ABSL_ASSIGN_OR_RETURN(row.forbids, IsWrong(cells[kVerdict]));
  if (cells[kParents] == cells[kWord]) {
    row.parents = {row.word.letters};
    return row;
  }
  const std::string spaced = absl::StrReplaceAll(cells[kParents], {{"\u00A0", " "}});
  std::string_view cell = spaced;
  // In !!, the sign is a letter of the parent.
  if (!cells[kWord].starts_with('!')) row.forbids |= absl::ConsumePrefix(&cell, "!");
  if (IsNumber(cell) && !absl::StrContains(cells[kWord], cell)) {
    return absl::InvalidArgumentError(
        absl::StrCat("'", cell, "' is a number and no parent; call its column `count`"));
  }
  for (const std::string_view text : SplitParents(cell, cells[kWord])) {
    ABSL_ASSIGN_OR_RETURN(Word parent, ParseWord(text));
    row.parents.push_back(std::move(parent.letters));
  }
  if (row.parents.size() > kMaxParents)
    return absl::InvalidArgumentError(absl::StrCat("a word has at most ", kMaxParents, " parents"));
  if (row.forbids && row.parents.empty())
    return absl::InvalidArgumentError("expected the parents of a split that is wrong");
  return row;
}

bool IsColumn(const std::string& name) {
  return std::ranges::any_of(kColumns,
                             [&](const Column& each) { return FindColumn({&name, 1}, each) == 0; });
}

// In a row, "word" may be the parent: of wordy, or of itself.
bool IsHeader(std::span<const std::string> names) {
  const size_t word = FindColumn(names, kColumns[kWord]);
  if (word == 0) return FindColumn(names.subspan(1), kColumns[kWord]) != 0;
  return word != SIZE_MAX && std::ranges::count_if(names, IsColumn) > 1;
}

// A column that is not understood may hold the fixes, or say which of them are wrong.
absl::Status CheckHeader(const Header& header) {
  for (const std::string& name : header.names) {
    if (name.empty() || IsColumn(name)) continue;
    const std::string suggestion = SuggestColumn(name, header, std::span(kColumns).first(kClass));
    if (FindColumn(header.names, kColumns[kParents]) != SIZE_MAX &&
        !absl::StrContains(suggestion, kColumns[kVerdict].name)) {
      continue;
    }
    return absl::InvalidArgumentError(
        absl::StrCat("unknown column '", name, "'",
                     suggestion.empty() ? "; the columns are word, parents, pos, verdict and count"
                                        : suggestion));
  }
  return absl::OkStatus();
}

// Without a header, a cell shows by its content what it is.
class CellSorter {
 public:
  CellSorter(std::string_view source, std::span<const std::string_view> sample, char separator)
      : source_(source),
        doubts_first_row_(sample.size() > 1 && LooksRegular(sample[1], separator)) {}

  absl::Status Sort(const Row& row, VisitRow visit) {
    const std::string_view word = row[0];
    if (word.starts_with("# ")) return absl::OkStatus();
    if (word.empty()) return absl::InvalidArgumentError("the cell 'word' is empty");
    ABSL_RETURN_IF_ERROR(CheckShape(row));
    std::array<std::string_view, kFields> cells = {word};
    for (size_t i = 1; i < row.cells.size() && cells[kClass].empty(); ++i) {
      const std::string_view cell = row[i];
      if (i == 1 && IsParents(cell, word)) {
        cells[kParents] = cell;
      } else if (cell.empty() || IsNumber(cell)) {
        continue;
      } else if (std::ranges::count(kClassNames, cell) > 0) {
        cells[kClass] = cell;  // The rest is the rule and the confidence.
      } else if (HasStartOf(word, cell, 3) && !absl::StrContains(cell, ' ')) {
        return absl::InvalidArgumentError(absl::StrCat(
            "'", cell, "' looks like a parent; put all parents in the second cell, with spaces ",
            "between them, or add a header"));
      } else if (IsWrong(cell).ok()) {
        cells[kVerdict] = cell;
      } else if (ParsePosCell(cell).ok()) {
        cells[kPos] = cell;
      } else if (!std::exchange(told_, true)) {
        Tell(Note::kCaution, absl::StrCat(source_, ":", row.line, ": '", cell,
                                          "' is taken for a comment, as are later cells like it"));
      }
    }
    if (std::exchange(doubts_first_row_, false) && !Resembles(cells[kParents], word)) {
      return absl::InvalidArgumentError(
          absl::StrCat("'", cells[kParents], "' is unlike '", word, "', so this may be a header; ",
                       "start the file with the header word<TAB>parents"));
    }
    return visit({cells, row.text, row.line});
  }

 private:
  static bool IsParents(std::string_view cell, std::string_view word) {
    if (IsNumber(cell)) return word.starts_with(cell);
    return !ParsePosCell(cell).ok() || cell == word || HasStartOf(word, cell, cell.size());
  }

  static bool Resembles(std::string_view parents, std::string_view word) {
    const Letters own = Folded(word);
    const Letters other = Folded(parents);
    if (own.empty() || other.empty() || own[0] == other[0]) return true;
    for (size_t at = 0; at + 2 <= other.size(); ++at) {
      if (own.find(other.substr(at, 2)) != Letters::npos) return true;
    }
    return false;
  }

  static bool LooksRegular(std::string_view line, char separator) {
    const std::pair<std::string_view, std::string_view> cells = absl::StrSplit(line, separator);
    return Resembles(cells.second, cells.first);
  }

  static absl::Status CheckShape(const Row& row) {
    if (absl::EqualsIgnoreCase(row[1], "parents") && row[0] != row[1]) {
      return absl::InvalidArgumentError(
          "this looks like a header, which comes first and names the columns word and parents");
    }
    // The comma of 1,2-diol separates nothing.
    const size_t gap = row[0].find_first_of(" ,;|");
    if (row.cells.size() > 1 || gap == std::string_view::npos || row[0].size() == 1 ||
        absl::ascii_isdigit(row[0][0])) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "'", row[0], "' would be one word; put a tab before its parents, or if it is one word, ",
        "start the file with the header word"));
  }

  std::string_view source_;
  bool doubts_first_row_;  // Above regular rows, an odd one may be a header in another language.
  bool told_ = false;
};

}  // namespace

absl::Status ReadKnownFile(const std::filesystem::path& path,
                           absl::FunctionRef<absl::Status(const KnownRow&)> visit) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  const std::string source = path;
  const auto add = [&](const Row& cells) -> absl::Status {
    ABSL_ASSIGN_OR_RETURN(const KnownRow row, ParseRow(cells));
    return visit(row);
  };
  const std::optional<Header> header = Header::Find(file.bytes(), IsHeader, {});
  if (header) {
    ABSL_RETURN_IF_ERROR(At(absl::StrCat(source, ":", header->line), CheckHeader(*header)));
    return ReadTable(source, *header, kColumns, add);
  }
  const std::vector<std::string_view> sample = SampleLines(file.bytes());
  const char separator = GuessSeparator(sample).value_or('\t');
  CellSorter sorter(source, sample, separator);
  return ReadRows(source, {.separator = separator, .body = StripByteOrderMark(file.bytes())},
                  [&](const Row& row) { return sorter.Sort(row, add); });
}

}  // namespace wordkin
