// Running text: each line becomes a JSON object with the line and its analysed words.
#include <unicode/brkiter.h>
#include <unicode/ubrk.h>
#include <unicode/utext.h>

#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "corpus/format.h"
#include "hybrid/answer_json.h"
#include "text/table.h"
#include "text/word.h"

namespace wordkin {
namespace {

// Without a line feed.
std::string Dump(const Json& json) {
  std::string text = ToLine(json);
  text.pop_back();
  return text;
}

// One or two letters at an apostrophe are a word of their own (l'homme, teacher's).
std::string_view WithoutClitics(std::string_view word) {
  for (const std::string_view apostrophe : {"'", "’"}) {
    const size_t at = word.find(apostrophe);
    if (at == std::string_view::npos) continue;
    const std::string_view before = word.substr(0, at), after = word.substr(at + apostrophe.size());
    if (std::min(Width(before), Width(after)) <= 2)
      word = Width(before) >= Width(after) ? before : after;
  }
  return word;
}

class PlainText final : public CorpusFormat {
 public:
  absl::Status Start(std::string_view& text, std::string& /*out*/) override {
    text = StripByteOrderMark(text);
    UErrorCode error = U_ZERO_ERROR;
    breaks_.reset(icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), error));
    return U_SUCCESS(error) ? absl::OkStatus() : absl::InternalError(u_errorName(error));
  }

  void Scan(Chunk& chunk) const override {
    const std::unique_ptr<icu::BreakIterator> breaks(breaks_->clone());  // One serves one thread.
    for (std::string_view text = chunk.text; !text.empty(); ++chunk.lines) {
      const std::string_view line = TakeLine(text);
      if (const absl::Status status = DecodeUtf8(line).status(); !status.ok()) {
        chunk.Reject(status.message());
        continue;
      }
      for (const std::string_view whole : Words(line, *breaks)) {
        const std::string_view word = WithoutClitics(whole);
        ++chunk.tokens;
        chunk.slots.push_back({Token::Of(word, {}, {}), chunk.lines, chunk.Offset(word.begin()),
                               static_cast<std::uint32_t>(word.size())});
      }
    }
  }

  // The rest of a word's object.
  std::string Render(std::span<const Answer> answers) const override {
    if (answers.empty()) return "";
    const Answer& answer = answers[0];
    Json parents = Json::array();
    for (const Parent& parent : answer.parents) parents.push_back(parent.word);
    return Dump({{"lemma", answer.lemma},
                 {"parents", std::move(parents)},
                 {"class", kClassNames[Index(answer.word_class)]},
                 {"rule", answer.rule},
                 {"confidence", Rounded(answer.confidence)}})
        .substr(1);
  }

  void Write(Chunk& chunk) const override {
    auto slot = chunk.slots.begin();
    std::string_view text = chunk.text;
    for (std::uint32_t number = 0; !text.empty(); ++number) {
      const std::string_view line = TakeLine(text);
      absl::StrAppend(&chunk.output, R"({"text":)", Dump(line), R"(,"words":[)");
      const char* counted = line.data();
      size_t start = 0;
      for (const char* comma = ""; slot != chunk.slots.end() && slot->line == number; ++slot) {
        if (slot->annotation.empty()) continue;
        const std::string_view word = std::string_view(chunk.text).substr(slot->at, slot->replaced);
        start += Width({std::exchange(counted, word.begin()), word.begin()});
        absl::StrAppend(&chunk.output, std::exchange(comma, ","), R"({"word":)", Dump(word),
                        R"(,"start":)", start, R"(,"end":)", start + Width(word), ",",
                        slot->annotation);
      }
      chunk.output += "]}\n";
    }
  }

 private:
  // ICU breaks at hyphens, and they are put together again here.
  static std::vector<std::string_view> Words(std::string_view line, icu::BreakIterator& breaks) {
    UErrorCode error = U_ZERO_ERROR;
    const icu::LocalUTextPointer text(utext_openUTF8(nullptr, line.data(), line.size(), &error));
    breaks.setText(text.getAlias(), error);
    std::vector<std::string_view> words;
    for (int begin = breaks.first(), end = 0; (end = breaks.next()) != icu::BreakIterator::DONE;
         begin = end) {
      if (breaks.getRuleStatus() < UBRK_WORD_NONE_LIMIT) continue;
      const char* first = line.data() + begin;
      const std::string_view gap = words.empty() ? "" : std::string_view(words.back().end(), first);
      if (gap == "-" || gap == "\u2010" || gap == "\u2011") {
        first = words.back().data();
        words.pop_back();
      }
      words.emplace_back(first, line.data() + end);
    }
    return words;
  }

  std::unique_ptr<icu::BreakIterator> breaks_;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewPlainText() { return std::make_unique<PlainText>(); }

}  // namespace wordkin
