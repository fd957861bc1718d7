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

#include "absl/status/statusor.h"
#include "corpus/analyst.h"

namespace wordkin {

struct FormatOptions {
  enum class Kind : std::uint8_t { kConllu, kVertical, kTable, kText, kParent };

  std::optional<Kind> kind;  // Else the file's extension or its first lines tell.
  // Names, or numbers from 1.
  std::string word_column;
  std::string lemma_column;
  std::string pos_column;
  bool lderiv = false;  // CoNLL-U also gets that key.
  int candidates = 6;   // That PaReNT's columns list.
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

  std::uint32_t Offset(const char* place) const { return place - text.data(); }
  // Of the line that is being read.
  void Reject(std::string_view cause) {
    problems.push_back({lines, absl::InvalidArgumentError(cause)});
  }

  std::string text;
  std::uint32_t lines = 0;
  size_t tokens = 0;  // With those that need no slot.
  std::vector<Slot> slots;
  std::vector<Problem> problems;
  std::deque<std::string> unescaped;  // Fields that tokens point into.
  std::string annotations;            // Slots point into it.
  std::string output;
};

// Of one file. After Start, it is safe to share between threads.
class CorpusFormat {
 public:
  virtual ~CorpusFormat() = default;

  // Takes the header, if any, from the file's first lines, and appends it as it is to be written.
  virtual absl::Status Start(std::string_view& text, std::string& out);
  // How many bytes at the start of the text are whole records.
  virtual size_t Whole(std::string_view text) const;
  // Sets the chunk's lines, tokens, slots and problems.
  virtual void Scan(Chunk& chunk) const = 0;
  // The annotation of a token, which has no answers if it is left alone. It depends on nothing but
  // the kind and the options.
  virtual std::string Render(std::span<const Answer> answers) const = 0;
  // Sets the chunk's output.
  virtual void Write(Chunk& chunk) const;

 protected:
  virtual void Insert(const Chunk::Slot& slot, std::string& out) const { out += slot.annotation; }
};

// By the extension, under that of a compression.
std::optional<FormatOptions::Kind> KindOfPath(const std::filesystem::path& path);
absl::StatusOr<FormatOptions::Kind> KindOfText(std::string_view head);

std::unique_ptr<CorpusFormat> NewFormat(FormatOptions::Kind kind, const FormatOptions& options);

// What NewFormat chooses from.
std::unique_ptr<CorpusFormat> NewConllu(const FormatOptions& options);
std::unique_ptr<CorpusFormat> NewVertical(const FormatOptions& options);
std::unique_ptr<CorpusFormat> NewDelimited(const FormatOptions& options, bool for_parent);
std::unique_ptr<CorpusFormat> NewPlainText();

// Sets `fields`, which formats use over and over.
void SplitAtTabs(std::string_view line, std::vector<std::string_view>& fields);

// The column that `wanted` names or numbers, or if that is empty the first of the `usual` names
// that there is. SIZE_MAX for none.
size_t FindColumn(std::span<const std::string_view> header, std::string_view wanted,
                  std::initializer_list<std::string_view> usual);

// Which fields of a row make a token. SIZE_MAX stands for none.
struct TokenColumns {
  // Fails if the options name a column that the header lacks.
  static absl::StatusOr<TokenColumns> Find(std::span<const std::string_view> header,
                                           const FormatOptions& options);

  size_t word = SIZE_MAX;
  size_t lemma = SIZE_MAX;
  size_t pos = SIZE_MAX;
};

}  // namespace wordkin
