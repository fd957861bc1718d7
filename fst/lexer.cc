#include "fst/lexer.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "text/edits.h"
#include "text/lines.h"

namespace wordkin {
namespace {

constexpr LettersView kSigns = U"+-()|?*&:,=/_#>";

bool EndsWord(char32_t letter) {
  return IsSpace(letter) || letter == '!' || letter == '"' ||
         kSigns.find(letter) != LettersView::npos;
}

// A hyphen between two letters belongs to the word, as in the name `agent-er`.
size_t WordEnd(LettersView line, size_t at) {
  while (at < line.size() && (!EndsWord(line[at]) || (line[at] == '-' && at + 1 < line.size() &&
                                                      !EndsWord(line[at + 1])))) {
    ++at;
  }
  return at;
}

}  // namespace

std::string Quoted(LettersView letters) {
  const bool plain = std::ranges::all_of(letters, IsAlphabetic);
  return plain ? ToUtf8(letters) : absl::StrCat("\"", ToUtf8(letters), "\"");
}

std::string Place::Line() const { return absl::StrCat(file, ":", line); }

absl::Status Place::Error(std::string_view message) const {
  return absl::InvalidArgumentError(absl::StrCat(Line(), ":", column, ": ", message));
}

absl::StatusOr<Tokens> Tokens::Scan(std::string_view line, Place place) {
  place.column = 1;
  const absl::Status size = CheckLineSize(line);
  const absl::StatusOr<Letters> decoded = size.ok() ? DecodeUtf8(line) : size;
  if (!decoded.ok()) return place.Error(decoded.status().message());
  const LettersView letters = *decoded;
  Tokens tokens;
  tokens.line_ = letters;
  size_t at = 0;
  while (at < letters.size() && letters[at] != '!') {
    place.column = static_cast<int>(at) + 1;
    size_t end = at + 1;
    if (letters[at] == '"') {
      end = letters.find('"', end);
      if (end == LettersView::npos) return place.Error("this quotation mark is never closed");
      tokens.tokens_.push_back(
          {Token::kQuoted, ToUtf8(letters.substr(at + 1, end - at - 1)), place});
      ++end;
    } else if (kSigns.find(letters[at]) != LettersView::npos) {
      if (letters.substr(at, 2) == U"->") ++end;
      tokens.tokens_.push_back({Token::kSign, ToUtf8(letters.substr(at, end - at)), place});
    } else if (!IsSpace(letters[at])) {
      end = WordEnd(letters, at);
      tokens.tokens_.push_back({Token::kWord, ToUtf8(letters.substr(at, end - at)), place});
    }
    if (!IsSpace(letters[at])) tokens.tokens_.back().end = static_cast<int>(end) + 1;
    at = end;
  }
  place.column = static_cast<int>(at) + 1;
  tokens.tokens_.push_back({Token::kEnd, "", place});
  return tokens;
}

bool Tokens::Accept(std::string_view text) {
  if (!At(text)) return false;
  Take();
  return true;
}

absl::Status Tokens::Expect(std::string_view text) {
  return Accept(text) ? absl::OkStatus() : Expected(absl::StrCat("'", text, "'"));
}

absl::StatusOr<Token> Tokens::ExpectText(std::string_view what) {
  if (!AtText()) return Expected(what);
  return Take();
}

std::string Tokens::TextFrom(int column) const {
  return ToUtf8(LettersView(line_).substr(column - 1, taken_end() - column));
}

absl::Status Tokens::Expected(std::string_view what, const std::vector<std::string>& names) const {
  return Peek().place.Error(
      absl::StrCat("expected ", what, ", found ",
                   AtEnd() ? "the end of the line" : absl::StrCat("'", Peek().text, "'"),
                   Suggestion(Peek().text, names)));
}

absl::Status DefinedTwice(std::string_view what, const Token& name) {
  return name.place.Error(absl::StrCat("the ", what, " '", name.text, "' is already defined"));
}

absl::Status Undefined(std::string_view what, const Token& name,
                       const std::vector<std::string>& names) {
  return name.place.Error(absl::StrCat("the ", what, " '", name.text, "' is not defined",
                                       Suggestion(name.text, names)));
}

}  // namespace wordkin
