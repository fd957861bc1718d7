// Reads the parts of a grammar that are made of letters: patterns, forms and spellings.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/lexer.h"
#include "fst/syntax.h"

namespace wordkin {

// Text as one normalised word.
absl::StatusOr<Word> ToWord(const Token& token);

// The error for a class that there is not.
absl::Status UndefinedClass(const Token& name, const Classes& classes);

class PatternParser {
 public:
  // `total` counts the symbols of all the grammar's patterns.
  PatternParser(Tokens& tokens, const Letters& alphabet, Classes& classes, size_t& total)
      : tokens_(tokens), alphabet_(alphabet), classes_(classes), total_(total) {}

  // The members of a class, up to the end of the line.
  absl::StatusOr<Pattern> ParseMembers();
  // What follows `form`.
  absl::StatusOr<Shape> ParseForm();
  // What follows `spelling NAME:`.
  absl::Status ParseSpelling(Spelling& spelling);

  absl::Status CheckAlphabet(LettersView letters, const Token& token) const;

 private:
  bool AtItem() const;
  absl::StatusOr<Pattern> ParseSequence();
  absl::StatusOr<Pattern> ParseItem();
  absl::StatusOr<Pattern> ParseAtom();
  absl::StatusOr<Pattern> ParseText();
  absl::StatusOr<Part> ParsePart();

  Tokens& tokens_;
  const Letters& alphabet_;
  Classes& classes_;
  size_t& total_;
  bool in_context_ = false;  // Where `+` and `#` are patterns.
  bool finite_ = false;      // Where `*` would give a word endless analyses or forms.
  int depth_ = 0;
  size_t size_ = 0;
};

}  // namespace wordkin
