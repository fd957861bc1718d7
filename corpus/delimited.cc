// TSV and CSV with a header: each row gains columns, ours or PaReNT's.
#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "corpus/format.h"
#include "corpus/parent_columns.h"
#include "text/escape.h"
#include "text/record.h"

namespace wordkin {
namespace {

constexpr std::string_view kColumns = "wf_parents\twf_class";

class Delimited final : public CorpusFormat {
 public:
  Delimited(FormatOptions options, bool for_parent)
      : options_(std::move(options)), for_parent_(for_parent) {}

  absl::Status Start(std::string_view& text, std::string& out) override {
    ABSL_RETURN_IF_ERROR(CorpusFormat::Start(text, out));
    if (text.empty()) return absl::OkStatus();
    std::string_view rest = text;
    for (int line = 0; line <= kMaxTitleLines && !rest.empty(); ++line) {
      const std::string_view header = TakeLine(rest);
      // The separator that gives the most cells goes first, since with any other the line is one
      // cell.
      std::array separators = std::to_array(kSeparators);
      std::ranges::stable_sort(separators, std::greater(),
                               [&](char each) { return std::ranges::count(header, each); });
      if (std::ranges::none_of(separators, [&](char each) { return ReadHeader(header, each); }))
        continue;
      out.append(text.begin(), header.end());
      Insert({.annotation = Names()}, out);
      out.append(header.end(), rest.begin());
      text = rest;
      return absl::OkStatus();
    }
    return absl::InvalidArgumentError(
        for_parent_
            ? "expected a header with the column 'lemma'"
            : "expected a header with the column 'word' or 'lemma', or with those that --column, "
              "--lemma-column and --pos-column name");
  }

  size_t Whole(std::string_view text) const override {
    std::string_view rest = text.substr(0, CorpusFormat::Whole(text));
    if (separator_ == '\t' || !absl::StrContains(rest, '"')) return rest.size();
    size_t whole = 0;
    for (Record record; !rest.empty(); whole = rest.data() - text.data()) {
      record.Take(rest, separator_);
      if (!record.closed) break;
    }
    return whole;
  }

  void Scan(Chunk& chunk) const override {
    Record record;
    std::vector<std::string_view>& cells = record.cells;
    const auto cell = [&](size_t column) {
      return column < cells.size() ? Unquote(cells[column], chunk.unescaped) : "";
    };
    for (std::string_view text = chunk.text; !text.empty(); chunk.lines += record.lines) {
      record.Take(text, separator_);
      if (std::ranges::all_of(cells, &std::string_view::empty)) continue;
      for (; cells.size() > width_ && cells.back().empty(); cells.pop_back()) --record.end;
      if (!record.closed || cells.size() > width_) {
        chunk.Reject(record.closed
                         ? absl::StrCat(cells.size(), " cells, but the header has ", width_)
                         : "a quotation mark is not closed");
        continue;
      }
      ++chunk.tokens;
      const Token token =
          for_parent_ ? Token{{}, cell(columns_.lemma), cell(language_), Token::Role::kEntry}
                      : Token::Of(cell(columns_.word), cell(columns_.lemma), cell(columns_.pos),
                                  cell(language_));
      chunk.slots.push_back({token, chunk.lines, chunk.Offset(record.end), 0,
                             static_cast<std::uint32_t>(width_ - cells.size())});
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
  std::string_view Names() const { return for_parent_ ? kParentColumns : kColumns; }

  bool ReadHeader(std::string_view line, char separator) {
    Record record;
    record.Take(line, separator);
    std::deque<std::string> storage;
    for (std::string_view& name : record.cells) name = Unquote(name, storage);
    columns_ = TokenColumns::Find(record.cells, options_).value_or(TokenColumns());
    separator_ = separator;
    width_ = record.cells.size();
    // Elsewhere, such a column need not hold codes.
    language_ = for_parent_ ? FindColumn(record.cells, "language", {}) : SIZE_MAX;
    annotated_ = FindColumn(record.cells, Names().substr(0, Names().find('\t')), {}) != SIZE_MAX;
    return columns_.lemma != SIZE_MAX || (!for_parent_ && columns_.word != SIZE_MAX);
  }

  // The detail is the number of cells that the row lacks.
  void Insert(const Chunk::Slot& slot, std::string& out) const override {
    if (annotated_) return;
    out.append(slot.detail, separator_);
    for (const std::string_view cell : absl::StrSplit(slot.annotation, '\t')) {
      (out += separator_) += EscapeCell(cell, separator_);
    }
  }

  FormatOptions options_;
  bool for_parent_;
  char separator_ = '\t';
  size_t width_ = 0;
  TokenColumns columns_;
  size_t language_ = SIZE_MAX;
  bool annotated_ = false;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewDelimited(const FormatOptions& options, bool for_parent) {
  return std::make_unique<Delimited>(options, for_parent);
}

}  // namespace wordkin
