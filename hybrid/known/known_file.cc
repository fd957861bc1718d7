#include "hybrid/known/known_file.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "fst/syntax.h"
#include "hybrid/answer.h"
#include "hybrid/parents_cell.h"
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

// Beside words without parents, these columns are known to hold no fixes.
constexpr Column kRemarks[] = {{"comment", false, {"note", "notes", "gloss"}},
                               {"source", false, {"lemma", "id"}}};

// A cell with this Likeness to the word, or more, is taken to be a part of it.
constexpr double kLikeAPart = 0.5;

// A row of one cell that holds a separator has lost it. The comma of 1,2-diol is none.
absl::Status CheckOneWord(const Row& row, std::string_view remedy) {
  const std::string_view word = row[0];
  const size_t gap = word.find_first_of(" ,;|");
  const bool alone = absl::StripAsciiWhitespace(row.text) == word && !row.text.ends_with('\t');
  if (!alone || gap == std::string_view::npos || word.size() == 1 ||
      (word[gap] == ',' && IsNumber(word.substr(0, gap + 2)))) {
    return absl::OkStatus();
  }
  return absl::InvalidArgumentError(absl::StrCat(
      "'", word, "' would be one word; put a tab before its parents, or if it is one word, ",
      remedy));
}

absl::StatusOr<KnownRow> ParseRow(const Row& cells) {
  KnownRow row{.called_unmotivated = absl::EqualsIgnoreCase(cells[kClass], "unmotivated"),
               .line = cells.line};
  const std::string_view word = cells[kWord];
  ABSL_ASSIGN_OR_RETURN(row.word, Word::Parse(word));
  if (row.word.letters.empty()) return absl::InvalidArgumentError("a word is empty");
  ABSL_ASSIGN_OR_RETURN(row.pos, ParsePosCell(cells[kPos]));
  ABSL_ASSIGN_OR_RETURN(row.forbids, IsWrong(cells[kVerdict]));
  std::string_view cell = cells[kParents];
  if (cell == word || (cell.empty() && row.called_unmotivated)) {
    row.parents = {row.word.letters};
    return row;
  }
  // In !!, the sign is a letter of the parent.
  if (!word.starts_with('!')) row.forbids |= absl::ConsumePrefix(&cell, "!");
  ABSL_ASSIGN_OR_RETURN(row.parents, ParseParents(cell, word));
  if (row.parents.size() > kMaxParents)
    return absl::InvalidArgumentError(absl::StrCat("a word has at most ", kMaxParents, " parents"));
  if (row.forbids && row.parents.empty())
    return absl::InvalidArgumentError("expected the parents of a split that is wrong");
  return row;
}

bool IsAmong(std::span<const Column> columns, const std::string& name) {
  return std::ranges::any_of(columns,
                             [&](const Column& each) { return FindColumn({&name, 1}, each) == 0; });
}

bool IsColumn(const std::string& name) { return IsAmong(kColumns, name); }

// In a row, "word" may be the parent: of wordy, or of itself.
bool IsHeader(std::span<const std::string> names) {
  const size_t word = FindColumn(names, kColumns[kWord]);
  if (word == 0) return FindColumn(names.subspan(1), kColumns[kWord]) != 0;
  return word != SIZE_MAX && std::ranges::count_if(names, IsColumn) > 1;
}

// A column that is not understood may hold the fixes, or say which of them are wrong.
absl::Status CheckHeader(const Header& header) {
  for (const std::string& name : header.names) {
    if (name.empty() || IsColumn(name) || IsAmong(kRemarks, name)) continue;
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
      : source_(source) {
    if (sample.size() < 2) return;
    const std::pair<std::string_view, std::string_view> second =
        absl::StrSplit(sample[1], separator);
    doubts_first_row_ = Likeness(second.second, second.first) > 0;
  }

  absl::Status Sort(const Row& row, VisitRow visit) {
    const std::string_view word = row[0];
    if (word.starts_with("# ")) return absl::OkStatus();
    if (word.empty()) return absl::InvalidArgumentError("the cell 'word' is empty");
    ABSL_RETURN_IF_ERROR(CheckOneWord(row, "start the file with the header word"));
    Cells cells = {word};
    const bool has_parents = IsClass(row[2]) || IsParents(row[1], word);
    if (has_parents) cells[kParents] = row[1];
    ABSL_RETURN_IF_ERROR(CheckParents(cells[kParents], word));
    for (size_t i = has_parents ? 2 : 1; i < row.cells.size(); ++i) {
      ABSL_RETURN_IF_ERROR(Place(row[i], row.line, cells));
      // In the output of `retrieve`, the rule and the confidence follow, and perhaps the language.
      if (IsClass(row[i]) && IsNumber(row[i + 2]))
        i += row[i + 3].size() == 2 && !IsWrong(row[i + 3]).ok() ? 3 : 2;
    }
    return visit({cells, row.text, row.line});
  }

 private:
  using Cells = std::array<std::string_view, kFields>;

  static bool IsClass(std::string_view cell) { return std::ranges::count(kClassNames, cell) > 0; }

  // The second cell holds them unless it is a count or a label that is unlike the word.
  static bool IsParents(std::string_view cell, std::string_view word) {
    if (IsNumber(cell)) return word.starts_with(cell);
    // With one capital, it is a noun of the language: Name.
    const bool one_case =
        cell == absl::AsciiStrToLower(cell) || cell == absl::AsciiStrToUpper(cell);
    const bool label = (one_case && ParsePosCell(cell).ok()) || IsClass(cell) || IsWrong(cell).ok();
    return !label || Likeness(cell, word) > kLikeAPart;
  }

  absl::Status CheckParents(std::string_view parents, std::string_view word) {
    const bool first = std::exchange(doubts_first_row_, false);
    const bool tag = parents.size() > 1 && std::ranges::all_of(parents, absl::ascii_isupper);
    const bool header = absl::EqualsIgnoreCase(parents, "parents");
    if (parents.empty() || IsPlaceholder(parents) || !(first || tag || header || IsNumber(word)) ||
        Likeness(parents, word) > (tag || header ? kLikeAPart : 0)) {
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(absl::StrCat(
        "'", parents, "' is unlike '", word, "', so this may be a header, or have other columns; ",
        "start the file with a header, such as word<TAB>parents"));
  }

  absl::Status Place(std::string_view cell, int line, Cells& cells) {
    if (cell.empty() || IsNumber(cell)) return absl::OkStatus();
    const std::string_view parents = cells[kParents];
    if (IsClass(cell)) {
      cells[kClass] = cell;
    } else if (parents != cells[kWord] && !absl::StrContains(parents, ' ') &&
               !absl::StrContains(cell, ' ') && Likeness(cell, cells[kWord]) >= kLikeAPart) {
      return absl::InvalidArgumentError(absl::StrCat(
          "'", cell, "' looks like a parent; put all parents in the second cell, with spaces ",
          "between them, or add a header"));
    } else if (absl::EqualsIgnoreCase(cell, "no")) {
      return absl::InvalidArgumentError(
          "'no' may or may not be a verdict; write wrong, or add a header");
    } else if (IsWrong(cell).ok()) {
      cells[kVerdict] = cell;
    } else if (ParsePosCell(cell).ok()) {
      cells[kPos] = cell;
    } else if (!std::exchange(told_, true)) {
      Tell(Note::kCaution, absl::StrCat(source_, ":", line, ": '", cell,
                                        "' is taken for a comment, as are later cells like it"));
    }
    return absl::OkStatus();
  }

  std::string_view source_;
  // Above a regular row, an odd one may be a header in another language.
  bool doubts_first_row_ = false;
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
    return ReadTable(source, *header, kColumns, [&](const Row& row) -> absl::Status {
      if (header->names.size() > 1) {
        ABSL_RETURN_IF_ERROR(CheckOneWord(row, "put one after it"));
      }
      return add(row);
    });
  }
  const std::vector<std::string_view> sample = SampleLines(file.bytes());
  const char separator = GuessSeparator(sample).value_or('\t');
  CellSorter sorter(source, sample, separator);
  return ReadRows(source, {.separator = separator, .body = StripByteOrderMark(file.bytes())},
                  [&](const Row& row) { return sorter.Sort(row, add); });
}

}  // namespace wordkin
