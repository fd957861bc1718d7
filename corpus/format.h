// A corpus format: where its tokens are, and how annotation goes in. docs/corpora.md describes
// each.
#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "corpus/token_analyzer.h"

namespace wordkin {

struct FormatOptions {
  enum class Kind : std::uint8_t { kConllu, kVertical, kTable, kCsv, kText, kParent };

  std::optional<Kind> kind;  // Else the file's extension or its first lines tell.
  // Names, or numbers from 1.
  std::string word_column;
  std::string lemma_column;
  std::string pos_column;
  bool no_header = false;  // The first line of a table is a row.
  bool lderiv = false;     // CoNLL-U also gets that key.
  int candidates = 6;      // That PaReNT's columns list.
};

// Whole records of a corpus, and what is found in them.
struct Chunk {
  // A token, and the place of its annotation.
  struct Slot {
    Token token;
    std::uint32_t line = 0;  // In the chunk, from 0.
    std::uint32_t at = 0;
    std::uint32_t replaced = 0;  // Bytes of the text that give way to it.
    std::uint32_t detail = 0;    // The format's own.
    std::string_view annotation;
  };

  struct Problem {
    std::uint32_t line = 0;
    absl::Status status;
  };

  // A part of a line that is too long for one chunk.
  struct Piece {
    size_t start = 0;      // In the line, in code points.
    bool in_word = false;  // It starts within one.
    bool last = false;
  };

  std::uint32_t Offset(const char* place) const { return place - text.data(); }
  // Of the line that is being read.
  void Reject(std::string_view cause) {
    problems.push_back({lines, absl::InvalidArgumentError(cause)});
  }

  std::string text;
  std::optional<Piece> piece;
  std::uint32_t lines = 0;
  size_t tokens = 0;       // With those that need no slot.
  size_t past_limits = 0;  // Tokens that are left alone for that.
  std::vector<Slot> slots;
  std::vector<Problem> problems;
  std::deque<std::string> unescaped;        // Fields that tokens point into.
  std::shared_ptr<const void> annotations;  // Slots point into it.
  std::string output;
};

// What a guess of the format or of its columns may look at, in bytes.
inline constexpr size_t kHeadSize = size_t{1} << 20;

// Of one file. After Start, Scan, Render and Write are called on any thread, and the others in the
// order of the chunks.
class CorpusFormat {
 public:
  using Sink = absl::FunctionRef<absl::Status(std::string_view)>;

  virtual ~CorpusFormat() = default;

  // Whether Start can do with less than kHeadSize, and with this.
  virtual bool HasHead(std::string_view /*text*/) const { return false; }
  // Takes the header, if any, from the file's first lines, and appends it as it is to be written.
  // What an output has only once is left out unless the file is its `first`.
  virtual absl::Status Start(std::string_view& text, bool first, std::string& out) = 0;
  // Fails if the file has no place for annotation.
  virtual absl::Status CheckWritable() const { return absl::OkStatus(); }
  // Files that share an output must have the same.
  virtual std::string Columns() const { return ""; }
  // How many line endings must stand at the end of a file before another can follow.
  virtual int closing_line_ends() const { return 1; }

  // How many bytes at the start of the text make the next chunk: whole records, as a rule.
  virtual size_t Whole(std::string_view text) const;
  // Sets the piece of a chunk that was just read.
  virtual void Place(Chunk& /*chunk*/, bool /*last*/) {}
  // Sets the chunk's lines, tokens, slots and problems.
  virtual void Scan(Chunk& chunk) const = 0;
  // The annotation of a token, which has no answers if it is left alone. It depends on nothing but
  // the kind and the options.
  virtual std::string Render(std::span<const Answer> answers) const = 0;
  // Sets the chunk's output.
  virtual void Write(Chunk& chunk) const;
  virtual absl::Status Emit(const Chunk& chunk, Sink write) { return write(chunk.output); }

 protected:
  static void TakeByteOrderMark(std::string_view& text, bool first, std::string& out);

  // Appends what takes the place of the slot's replaced text. A malformed token has no annotation.
  virtual void Insert(const Chunk::Slot& /*slot*/, std::string_view /*replaced*/,
                      std::string& /*out*/) const {}
};

// By the extension, under that of a compression.
std::optional<FormatOptions::Kind> KindOfPath(const std::filesystem::path& path);
// Only CoNLL-U and vertical files can be told by their first lines.
std::optional<FormatOptions::Kind> KindOfText(std::string_view head);

// The packs must outlive it.
std::unique_ptr<CorpusFormat> NewFormat(FormatOptions::Kind kind, const FormatOptions& options,
                                        const Polyglot& polyglot);

// What NewFormat chooses from.
std::unique_ptr<CorpusFormat> NewConllu(const FormatOptions& options);
std::unique_ptr<CorpusFormat> NewVertical(const FormatOptions& options);
std::unique_ptr<CorpusFormat> NewDelimited(FormatOptions::Kind kind, const FormatOptions& options);
std::unique_ptr<CorpusFormat> NewPlainText(const Polyglot& polyglot);

}  // namespace wordkin
