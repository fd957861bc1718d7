// Reads the parts of a grammar that are made of letters: patterns, forms and spellings.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/lexer.h"
#include "fst/syntax.h"

namespace wordkin {

using Classes = std::map<std::string, Pattern>;

// Text as one normalised word.
absl::StatusOr<Word> ToWord(const Token& token);

class PatternParser {
 public:
  PatternParser(Tokens& tokens, const Letters& alphabet, const Classes& classes)
      : tokens_(tokens), alphabet_(alphabet), classes_(classes) {}

  // The members of a class, up to the end of the line.
  absl::StatusOr<Pattern> ParseMembers();
  // What follows `form`.
  absl::StatusOr<std::vector<Part>> ParseForm();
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
  const Classes& classes_;
  bool in_context_ = false;  // Where `+` and `#` are patterns.
  bool finite_ = false;      // Where `*` would give a word endless analyses or forms.
  int depth_ = 0;
  size_t size_ = 0;
};

}  // namespace wordkin
