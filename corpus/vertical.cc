// The vertical files of CWB and Sketch Engine: each token line gains two columns.
#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "corpus/format.h"
#include "text/escape.h"
#include "text/table.h"

namespace wordkin {
namespace {

// A comment that names the columns, as Korp's tools write it.
constexpr std::string_view kNames = "<!-- #vrt positional-attributes:";

// An unescaped token may start with '<' too, but then a tab ends it.
bool IsMarkup(std::string_view line) {
  line = absl::StripAsciiWhitespace(line);
  return line.empty() || (line.starts_with('<') && line.ends_with('>') &&
                          line.find('\t') >= line.find_first_of(" ="));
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

  absl::Status Start(std::string_view& text, std::string& out) override {
    ABSL_RETURN_IF_ERROR(CorpusFormat::Start(text, out));
    std::vector<std::string_view> names;
    std::string_view line;
    for (std::string_view rest = text; !rest.empty() && IsMarkup(line = TakeLine(rest));) {
      if (!absl::ConsumePrefix(&line, kNames)) continue;
      line = absl::StripTrailingAsciiWhitespace(line.substr(0, line.rfind("-->")));
      names = absl::StrSplit(line, ' ', absl::SkipEmpty());
      annotated_ = FindColumn(names, "wf_parents", {}) != SIZE_MAX;
      out.append(text.begin(), line.end()).append(annotated_ ? "" : " wf_parents wf_class");
      out.append(line.end(), rest.begin());
      text = rest;
      break;
    }
    ABSL_ASSIGN_OR_RETURN(columns_, TokenColumns::Find(names, options_));
    if (columns_.word == SIZE_MAX) columns_.word = 0;
    // The new columns must be the same ones in every line.
    width_ = names.size();
    for (std::string_view rest = text; width_ == 0 && !rest.empty();) {
      line = TakeLine(rest);
      if (IsToken(line)) width_ = 1 + std::ranges::count(line, '\t');
    }
    for (const size_t column : {columns_.word, columns_.lemma, columns_.pos}) {
      if (column != SIZE_MAX && width_ > 0 && column >= width_) {
        return absl::InvalidArgumentError(absl::StrCat("there is no column ", column + 1));
      }
    }
    return absl::OkStatus();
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
      if (width_ > 0 && fields.size() != width_) {
        chunk.Reject(absl::StrCat("expected ", width_, " columns, and found ", fields.size()));
        continue;
      }
      ++chunk.tokens;
      const std::string_view word = field(columns_.word);
      chunk.slots.push_back(
          {Token::Of(word, WithoutPos(field(columns_.lemma), word), field(columns_.pos)),
           chunk.lines, chunk.Offset(line.data() + line.size())});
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

  void Insert(const Chunk::Slot& slot, std::string& out) const override {
    if (!annotated_) out += slot.annotation;
  }

  FormatOptions options_;
  TokenColumns columns_;
  size_t width_ = 0;  // 0 if the start of the file does not show it.
  bool annotated_ = false;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewVertical(const FormatOptions& options) {
  return std::make_unique<Vertical>(options);
}

}  // namespace wordkin
