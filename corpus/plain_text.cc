// Running text: each line becomes a JSON object with the line and its analysed words.
//
// A long line is cut into pieces, each a chunk of its own. Its object then starts with the words,
// while its text waits in a temporary file.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "corpus/byte_search.h"
#include "corpus/format.h"
#include "corpus/word_finder.h"
#include "hybrid/answer_json.h"
#include "text/lines.h"
#include "text/word.h"

namespace wordkin {
namespace {

// In bytes.
constexpr size_t kPieceSize = size_t{1} << 18;

// Without a line feed.
std::string Dump(const Json& json) {
  std::string text = ToLine(json);
  text.pop_back();
  return text;
}

// As a JSON string. Most text is plain: it is UTF-8, and needs no escape.
void AppendQuoted(std::string_view text, bool plain, std::string& out) {
  if (!plain) return void(out += Dump(text));
  (out += '"').append(text) += '"';
}

bool EndsLine(std::string_view text) { return text.ends_with('\n') || text.ends_with('\r'); }

// A piece that ends with one of these ends no word early.
constexpr std::string_view kBetweenWords = " \t,;!?\"";

// Text that is too long to keep in memory.
class TemporaryText {
 public:
  absl::Status Append(std::string_view text) {
    if (!file_) {
      std::error_code absent;
      std::string path = std::filesystem::temp_directory_path(absent) / "wordkin-XXXXXX";
      file_.reset(fdopen(mkstemp(path.data()), "w+"));
      if (!file_) return Error();
      unlink(path.c_str());
    }
    return std::fwrite(text.data(), 1, text.size(), file_.get()) == text.size() ? absl::OkStatus()
                                                                                : Error();
  }

  absl::Status MoveTo(CorpusFormat::Sink write) {
    const auto file = std::move(file_);
    if (std::fseek(file.get(), 0, SEEK_SET) != 0) return Error();
    std::string block(kPieceSize, 0);
    while (const size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
      ABSL_RETURN_IF_ERROR(write({block.data(), size}));
    }
    return std::ferror(file.get()) == 0 ? absl::OkStatus() : Error();
  }

 private:
  static absl::Status Error() {
    return absl::ErrnoToStatus(errno, "cannot keep a long line in the folder $TMPDIR");
  }

  std::unique_ptr<FILE, decltype([](FILE* file) { std::fclose(file); })> file_;
};

class PlainText final : public CorpusFormat {
 public:
  explicit PlainText(const Polyglot& polyglot) : polyglot_(polyglot) {}

  bool HasHead(std::string_view text) const override { return !text.empty(); }

  absl::Status Start(std::string_view& text, bool /*first*/, std::string& /*out*/) override {
    text = StripByteOrderMark(text);
    return absl::OkStatus();
  }

  size_t Whole(std::string_view text) const override {
    std::string_view rest = text.substr(0, kPieceSize);
    if (const size_t lines = WholeLines(rest); lines > 0) {
      if (!next_) return lines;
      TakeLine(rest);
      return rest.data() - text.data();
    }
    if (text.size() <= kPieceSize) return 0;
    if (rest.ends_with('\r')) return kPieceSize + (text[kPieceSize] == '\n' ? 1 : 0);
    size_t size = rest.find_last_of(kBetweenWords) + 1;
    if (size > 0) return size;
    for (size = kPieceSize; size > kPieceSize - 4 && (text[size] & 0xC0) == 0x80;) --size;
    return size;
  }

  void Place(Chunk& chunk, bool last) override {
    const bool ends = last || EndsLine(chunk.text);
    if (!next_ && ends) return;
    Chunk::Piece& piece = chunk.piece.emplace(next_.value_or(Chunk::Piece()));
    piece.last = ends;
    next_ = {.start = piece.start + Width(chunk.text),
             .in_word = kBetweenWords.find(chunk.text.back()) == std::string_view::npos};
    if (ends) next_.reset();
  }

  void Scan(Chunk& chunk) const override {
    WordFinder finder(polyglot_);
    std::vector<TextWord> words;
    chunk.slots.reserve(chunk.text.size() / 5);
    for (std::string_view text = chunk.text; !text.empty(); ++chunk.lines) {
      const std::string_view line = TakeLine(text);
      if (const absl::Status status = finder.Find(line, words); !status.ok()) {
        chunk.Reject(status.message());
        continue;
      }
      for (const auto& [shown, fused] : words) {
        if (chunk.piece && chunk.piece->in_word && shown.data() == line.data()) continue;
        ++chunk.tokens;
        const std::string_view form = fused.empty() ? shown : chunk.unescaped.emplace_back(fused);
        chunk.slots.push_back({Token::Of(form, {}, {}), chunk.lines, chunk.Offset(shown.begin()),
                               static_cast<std::uint32_t>(shown.size())});
      }
    }
    if (chunk.piece && !chunk.piece->last) chunk.lines = 0;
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

  // Of a piece, it writes the words alone.
  void Write(Chunk& chunk) const override {
    constexpr size_t kAroundAWord = 48;
    std::string& out = chunk.output;
    size_t size = 2 * chunk.text.size();
    for (const Chunk::Slot& slot : chunk.slots)
      size += slot.annotation.empty() ? 0 : slot.annotation.size() + kAroundAWord;
    out.reserve(size);
    auto slot = chunk.slots.begin();
    std::string_view text = chunk.text;
    for (std::uint32_t number = 0; !text.empty(); ++number) {
      const std::string_view line = TakeLine(text);
      const bool plain = !NeedsJsonEscape(line);
      if (!chunk.piece) {
        AppendQuoted(line, plain && chunk.problems.empty(), out += R"({"text":)");
        out += R"(,"words":[)";
      }
      const char* counted = line.data();
      size_t start = chunk.piece ? chunk.piece->start : 0;
      for (std::string_view opening = R"({"word":)";
           slot != chunk.slots.end() && slot->line == number; ++slot) {
        if (slot->annotation.empty()) continue;
        const std::string_view word = std::string_view(chunk.text).substr(slot->at, slot->replaced);
        start += Width({std::exchange(counted, word.begin()), word.begin()});
        AppendQuoted(word, plain || !NeedsJsonEscape(word),
                     out += std::exchange(opening, R"(,{"word":)"));
        absl::StrAppend(&out, R"(,"start":)", start, R"(,"end":)", start + Width(word), ",",
                        slot->annotation);
      }
      if (!chunk.piece) chunk.output += "]}\n";
    }
  }

  absl::Status Emit(const Chunk& chunk, Sink write) override {
    if (!chunk.piece) return write(chunk.output);
    if (chunk.piece->start == 0) {
      ABSL_RETURN_IF_ERROR(write(R"({"words":[)"));
      comma_ = "";
    }
    if (!chunk.output.empty()) {
      ABSL_RETURN_IF_ERROR(write(std::exchange(comma_, ",")));
      ABSL_RETURN_IF_ERROR(write(chunk.output));
    }
    std::string_view text = chunk.text;
    const std::string quoted = Dump(TakeLine(text));
    ABSL_RETURN_IF_ERROR(long_line_.Append(std::string_view(quoted).substr(1, quoted.size() - 2)));
    if (!chunk.piece->last) return absl::OkStatus();
    ABSL_RETURN_IF_ERROR(write(R"(],"text":")"));
    ABSL_RETURN_IF_ERROR(long_line_.MoveTo(write));
    return write("\"}\n");
  }

 private:
  const Polyglot& polyglot_;
  std::optional<Chunk::Piece> next_;  // While a long line is being read.
  // Of the long line that is being written.
  TemporaryText long_line_;
  std::string_view comma_;
};

}  // namespace

std::unique_ptr<CorpusFormat> NewPlainText(const Polyglot& polyglot) {
  return std::make_unique<PlainText>(polyglot);
}

}  // namespace wordkin
