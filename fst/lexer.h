// Cuts a line of a grammar into tokens, and hands them to the parser.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/syntax.h"

namespace wordkin {

struct Token {
  enum Kind : std::uint8_t { kWord, kQuoted, kSign, kEnd };

  Kind kind = kEnd;
  std::string text;
  Place place;
  int end = 0;  // The column after it.
};

class Tokens {
 public:
  // `place` names the line. A comment runs from `!` to the end of the line, as in lexc.
  static absl::StatusOr<Tokens> Scan(std::string_view line, Place place);

  const Token& Peek() const { return tokens_[next_]; }
  bool AtEnd() const { return Peek().kind == Token::kEnd; }
  bool AtText() const { return Peek().kind == Token::kWord || Peek().kind == Token::kQuoted; }
  bool At(std::string_view text) const {
    return Peek().kind != Token::kQuoted && Peek().text == text;
  }

  const Token& Take() { return AtEnd() ? Peek() : tokens_[next_++]; }
  // Takes the sign or keyword if it comes next.
  bool Accept(std::string_view text);
  absl::Status Expect(std::string_view text);
  absl::StatusOr<Token> ExpectText(std::string_view what);

  // The line from this column up to the last token that was taken.
  std::string TextFrom(int column) const;
  // The column after that token.
  int taken_end() const { return tokens_[next_ - 1].end; }

  // "expected `what`, found ..." at the next token, with the likeliest of `names`.
  absl::Status Expected(std::string_view what, const std::vector<std::string>& names = {}) const;

 private:
  Letters line_;
  std::vector<Token> tokens_;
  size_t next_ = 0;
};

absl::Status DefinedTwice(std::string_view what, const Token& name);
// Suggests one of the names that are.
absl::Status Undefined(std::string_view what, const Token& name,
                       const std::vector<std::string>& names);

// Of named things.
std::vector<std::string> NamesOf(const auto& things, const auto& name) {
  std::vector<std::string> names;
  for (const auto& thing : things) names.emplace_back(std::invoke(name, thing));
  return names;
}

}  // namespace wordkin
