// The vertical files of CWB and Sketch Engine: each token line gains two columns.
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "corpus/byte_search.h"
#include "corpus/columns.h"
#include "text/escape.h"
#include "text/lines.h"
#include "text/notes.h"
#include "text/table.h"

namespace wordkin {
namespace {

// A comment that names the columns, as Korp's tools write it.
constexpr std::string_view kNames = "<!-- #vrt positional-attributes:";

// An unescaped token may start with '<' too (<3, <=>), and its line may end with '>' (<unknown>).
bool IsMarkup(std::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  if (!line.starts_with('<') || !line.ends_with('>')) return line.empty();
  if ((absl::ascii_ispunct(line[1]) && !absl::StrContains("/!?_", line[1])) ||
      absl::ascii_isdigit(line[1]) || absl::ascii_isspace(line[1])) {
    return false;
  }
  const size_t tab = line.find('\t');
  return tab == std::string_view::npos || line.starts_with("<!--") ||
         (line[tab - 1] != '>' &&
          (absl::StrContains(line, "=\"") || absl::StrContains(line, "='")));
}

// Of a line that is no markup by itself.
bool OpensMarkup(std::string_view line) {
  return line.size() > 2 && line[0] == '<' && (absl::ascii_isalpha(line[1]) || line[1] == '!') &&
         line.find_first_of(">\t") == std::string_view::npos;
}

// Sketch Engine's lempos is the lemma, a hyphen, and a letter for the part of speech.
std::string_view WithoutPos(std::string_view lemma, std::string_view word) {
  const std::string_view end = lemma.substr(std::max<size_t>(lemma.size(), 2) - 2);
  const bool lempos = lemma.size() > 2 && end[0] == '-' && absl::ascii_islower(end[1]) &&
                      !absl::StrContainsIgnoreCase(word, end);
  return lempos ? lemma.substr(0, lemma.size() - 2) : lemma;
}

class Vertical final : public CorpusFormat {
 public:
  explicit Vertical(FormatOptions options) : options_(std::move(options)) {}

  absl::Status Start(std::string_view& text, bool first, std::string& out) override {
    TakeByteOrderMark(text, first, out);
    if (!first && text.starts_with("<?xml")) TakeLine(text);
    TakeNames(text, first, out);
    if (names_.empty()) GuessNames(text);
    ABSL_ASSIGN_OR_RETURN(columns_,
                          names_.empty() ? TokenColumns() : TokenColumns::Find(names_, options_));
    if (columns_.word == SIZE_MAX) columns_.word = 0;
    if (names_.empty()) names_.emplace_back();
    added_ = AddedColumns(names_, kOurColumns, '\t', "_");
    return absl::OkStatus();
  }

  std::string Columns() const override {
    std::vector<std::string> names;
    for (const std::string& name : names_) {
      if (!name.starts_with("wf_")) names.push_back(name.empty() ? "_" : name);
    }
    return absl::StrJoin(names, " ");
  }

  void Scan(Chunk& chunk) const override {
    std::vector<std::string_view> fields;
    const auto field = [&](size_t column) -> std::string_view {
      if (column >= fields.size()) return {};
      if (!absl::StrContains(fields[column], '&')) return fields[column];
      return chunk.unescaped.emplace_back(absl::StrReplaceAll(
          fields[column],
          {{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}}));
    };
    for (std::string_view text = chunk.text; !text.empty(); ++chunk.lines) {
      const std::string_view line = TakeLine(text);
      if (!IsToken(line)) continue;
      SplitAtTabs(line, fields);
      if (const absl::Status fits = earlier_.Check(fields); !fits.ok() || OpensMarkup(line)) {
        chunk.Reject(fits.ok() ? "a tag or a comment must end on its own line" : fits.message());
        continue;
      }
      ++chunk.tokens;
      if (fields.size() > names_.size()) {
        Tell(Note::kCaution,
             absl::StrCat("some lines have more columns than the ", names_.size(),
                          " that their file starts with; the further ones now follow ours"));
      }
      const std::string_view word = field(columns_.word);
      const std::uint32_t replaced = added_.OnlyAppends(fields.size()) ? 0 : line.size();
      chunk.slots.push_back(
          {Token::Of(word, WithoutPos(field(columns_.lemma), word), field(columns_.pos)),
           chunk.lines, chunk.Offset(line.end()) - replaced, replaced});
    }
  }

  std::string Render(std::span<const Answer> answers) const override {
    if (answers.empty()) return "\t_\t_";
    return absl::StrCat("\t", EscapeXml(AnswerText(Task::kRetrieve, answers[0])), "\t",
                        kClassNames[Index(answers[0].word_class)]);
  }

 private:
  // Where tokens are numbered, as for `cwb-encode -n`, a comment starts with '#'.
  bool IsToken(std::string_view line) const {
    return !IsMarkup(line) &&
           !(columns_.word > 0 && line.starts_with('#') && !absl::StrContains(line, '\t'));
  }

  void TakeNames(std::string_view& text, bool first, std::string& out) {
    std::string_view line;
    for (std::string_view rest = text; !rest.empty() && IsMarkup(line = TakeLine(rest));) {
      if (!line.starts_with(kNames)) continue;
      line = absl::StripTrailingAsciiWhitespace(line.substr(0, line.rfind("-->")));
      names_ = absl::StrSplit(line.substr(kNames.size()), ' ', absl::SkipEmpty());
      out.append(text.begin(), first ? line.end() : line.begin());
      for (const std::string_view name : absl::StrSplit(kOurColumns, '\t')) {
        if (first && FindColumn(names_, {name}) == SIZE_MAX) absl::StrAppend(&out, " ", name);
      }
      if (first) out.append(line.end(), rest.begin());
      text = rest;
      return;
    }
  }

  void GuessNames(std::string_view text) {
    for (std::vector<std::string_view> fields; !text.empty();) {
      const std::string_view line = TakeLine(text);
      if (!IsToken(line)) continue;
      SplitAtTabs(line, fields);
      earlier_.Add(fields);
    }
    names_ = earlier_.Names();
  }

  void Insert(const Chunk::Slot& slot, std::string_view line, std::string& out) const override {
    if (line.empty() || slot.annotation.empty()) {
      out.append(line).append(slot.annotation);
      return;
    }
    added_.Write(
        absl::StrSplit(line, '\t'), slot.annotation.substr(1),
        [](std::string_view cell) { return std::string(cell); }, out);
  }

  FormatOptions options_;
  std::vector<std::string> names_;  // One for each column; empty where the file gives none.
  TokenColumns columns_;
  OurColumnsFinder earlier_{"_"};
  AddedColumns added_;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewVertical(const FormatOptions& options) {
  return std::make_unique<Vertical>(options);
}

}  // namespace wordkin
