// TSV and CSV: each row gains columns, ours or PaReNT's.
#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "corpus/columns.h"
#include "corpus/parent_columns.h"
#include "text/counts.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/record.h"
#include "text/table.h"

namespace wordkin {
namespace {

using Kind = FormatOptions::Kind;
using Names = std::span<const std::string>;

class Delimited final : public CorpusFormat {
 public:
  Delimited(Kind kind, FormatOptions options)
      : options_(std::move(options)),
        for_parent_(kind == Kind::kParent),
        separator_(kind == Kind::kCsv ? ',' : '\t') {}

  absl::Status Start(std::string_view& text, bool first, std::string& out) override {
    TakeByteOrderMark(text, first, out);
    if (SampleLines(text).empty()) return absl::OkStatus();
    ABSL_ASSIGN_OR_RETURN(const Header header, FindHeader(text));
    ABSL_ASSIGN_OR_RETURN(columns_, TokenColumns::Find(header.names, options_));
    separator_ = header.separator;
    names_ = header.names;
    header_ = header.text;
    // Elsewhere, such a column need not hold codes.
    language_ = for_parent_ ? FindColumn(names_, {"language"}) : SIZE_MAX;
    added_ = AddedColumns(names_, OurNames(), separator_, "");
    if (header.line > 0 && first) {
      out.append(text.begin(), header.text.begin());
      Insert({.annotation = OurNames()}, header.text, out);
      out.append(header.text.end(), header.body.begin());
    } else if (header.title_line > 0) {
      Tell(Note::kCaution, "of several tables, only the first keeps its title");
    }
    text = header.body;
    return absl::OkStatus();
  }

  std::string Columns() const override {
    if (names_.empty()) return "";
    std::string names;
    added_.Write(
        {names_.begin(), names_.end()}, OurNames(),
        [](std::string_view name) { return std::string(name); }, names);
    return absl::AsciiStrToLower(names);
  }

  size_t Whole(std::string_view text) const override {
    std::string_view rest = text.substr(0, WholeLines(text));
    if (!absl::StrContains(rest, '"')) return rest.size();
    size_t whole = 0;
    for (Record record; !rest.empty(); whole = rest.data() - text.data()) {
      record.Take(rest, separator_, names_.size());
      if (record.undecided) break;
    }
    return whole;
  }

  void Scan(Chunk& chunk) const override {
    Record record;
    std::vector<std::string_view>& cells = record.cells;
    for (std::string_view text = chunk.text; !text.empty(); chunk.lines += record.lines) {
      record.Take(text, separator_, names_.size());
      if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
      for (; cells.size() > names_.size() && cells.back().empty(); cells.pop_back()) --record.end;
      if (record.stray_quote) {
        chunk.Reject("a quotation mark is not closed");
      } else if (cells.size() > names_.size()) {
        chunk.Reject(absl::StrCat(cells.size(), " cells, but the table has ", names_.size()));
      } else if (const absl::Status fits = earlier_.Check(cells); !fits.ok()) {
        chunk.Reject(fits.message());
      } else {
        AddRow(record, chunk);
      }
    }
  }

  // Cells with tabs between them.
  std::string Render(std::span<const Answer> answers) const override {
    if (for_parent_) return ParentCells(answers, options_.candidates);
    if (answers.empty()) return "\t";
    return absl::StrCat(AnswerText(Task::kRetrieve, answers[0]), "\t",
                        kClassNames[Index(answers[0].word_class)]);
  }

 private:
  // Slot::detail: the row repeats the header, as where tables were joined.
  static constexpr std::uint32_t kIsHeader = 1;

  std::string_view OurNames() const { return for_parent_ ? kParentColumns : kOurColumns; }

  bool HasWords(Names names, const FormatOptions& options) const {
    const TokenColumns columns = TokenColumns::Find(names, options).value_or(TokenColumns());
    return columns.lemma != SIZE_MAX || (!for_parent_ && columns.word != SIZE_MAX);
  }

  absl::StatusOr<Header> FindHeader(std::string_view text) {
    const std::string& word =
        options_.word_column.empty() ? options_.lemma_column : options_.word_column;
    const bool numbered = IsNumber(word);
    // A number fits every line, so then only the usual names show a header.
    const auto fit = [&](Names names) {
      return HasWords(names, options_) && (!numbered || HasWords(names, {}));
    };
    const std::optional<Header> named =
        Header::Find(text, fit, {separator_, for_parent_ || (!word.empty() && !numbered)});
    if (named && !options_.no_header) return *named;
    if (numbered || options_.no_header) return WithoutNames(text);
    return absl::InvalidArgumentError(
        for_parent_ ? "expected a header with the column 'lemma'"
                    : "expected a header with the column 'word' or 'lemma', or with those that "
                      "--column, --lemma-column and --pos-column name; if there is none, give "
                      "--no-header and the numbers of the columns; below a title, name a column "
                      "with --column");
  }

  absl::StatusOr<Header> WithoutNames(std::string_view text) {
    const std::vector<std::string_view> sample = SampleLines(text);
    const Header::Search search{GuessSeparator(sample).value_or(separator_), /*trusted=*/true};
    const auto fit = [&](Names names) { return TokenColumns::Find(names, options_).ok(); };
    const std::optional<Header> top = Header::Find(text, fit, search);
    if (!top) return TokenColumns::Find({}, options_).status();
    // A count shows a row. Years, or names above counts, show a header.
    if (options_.no_header || !std::ranges::all_of(top->names, CanNameAColumn)) {
      for (Record record; std::string_view line : sample) {
        record.Take(line, search.separator);
        earlier_.Add(record.cells);
      }
      return Header{.separator = search.separator, .names = earlier_.Names(), .body = text};
    }
    if (top->StandsAboveNumbers() || std::ranges::count_if(top->names, IsNumber) > 1) return *top;
    return absl::InvalidArgumentError(
        "this line may be a header or a row; give --column its name, or give --no-header");
  }

  void AddRow(const Record& record, Chunk& chunk) const {
    const auto cell = [&](size_t column) {
      return column < record.cells.size() ? Unquote(record.cells[column], chunk.unescaped) : "";
    };
    const std::string_view row(record.cells[0].begin(), record.end);
    const bool is_header = names_.size() > 1 && StripByteOrderMark(row) == header_;
    const bool appends = !is_header && added_.OnlyAppends(record.cells.size());
    Chunk::Slot slot{.line = chunk.lines,
                     .at = chunk.Offset(appends ? row.end() : row.begin()),
                     .replaced = static_cast<std::uint32_t>(appends ? 0 : row.size())};
    if (is_header) {
      slot.detail = kIsHeader;
      return chunk.slots.push_back(slot);
    }
    const bool no_form = for_parent_ || (columns_.word == SIZE_MAX && columns_.lemma != SIZE_MAX);
    const std::string_view word = cell(columns_.word == SIZE_MAX ? 0 : columns_.word);
    const std::string_view lemma = cell(columns_.lemma);
    slot.token = for_parent_ ? Token{{}, lemma, cell(language_), Token::Role::kEntry}
                             : Token::Of(no_form ? "" : word, lemma, cell(columns_.pos));
    const std::string_view text = absl::StripAsciiWhitespace(no_form ? lemma : word);
    if (record.lines > 1 && absl::StrContains(text, '\n')) {
      return chunk.Reject(absl::StrCat("the word's cell has ", record.lines,
                                       " lines; is a quotation mark astray?"));
    }
    if (IsRunningText(text, slot.token.role, no_form)) {
      return chunk.Reject(
          "the word's cell has spaces; running text needs --input-format text, with one line each");
    }
    ++chunk.tokens;
    chunk.slots.push_back(slot);
  }

  // A token with a tag, a number or a short lemma may have spaces: pomme de terre.
  static bool IsRunningText(std::string_view text, Token::Role role, bool is_lemma) {
    constexpr int kMostSpaces = 3;
    return role == Token::Role::kUntagged && absl::StrContains(text, ' ') && !IsNumber(text) &&
           (!is_lemma || std::ranges::count(text, ' ') > kMostSpaces || text.ends_with('.'));
  }

  void Insert(const Chunk::Slot& slot, std::string_view row, std::string& out) const override {
    const std::string_view ours = slot.detail == kIsHeader ? OurNames() : slot.annotation;
    const auto quote = [&](std::string_view cell) { return QuoteCell(cell, separator_); };
    if (ours.empty()) {
      out += row;
    } else if (row.empty()) {
      for (const std::string_view cell : absl::StrSplit(ours, '\t'))
        (out += separator_) += quote(cell);
    } else {
      Record record;
      if (slot.detail == kIsHeader) row = StripByteOrderMark(row);
      record.Take(row, separator_, names_.size());
      added_.Write(std::move(record.cells), ours, quote, out);
    }
  }

  FormatOptions options_;
  bool for_parent_;
  char separator_;
  std::vector<std::string> names_;  // One for each column; empty without a header.
  std::string header_;
  TokenColumns columns_;
  size_t language_ = SIZE_MAX;
  OurColumnsFinder earlier_{""};
  AddedColumns added_;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewDelimited(Kind kind, const FormatOptions& options) {
  return std::make_unique<Delimited>(kind, options);
}

}  // namespace wordkin
