#include "fst/pattern_parser.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"

namespace wordkin {
namespace {

constexpr int kMaxNesting = 32;
// Letters and operators on one line, once classes are written out.
constexpr size_t kMaxSize = 20000;
constexpr size_t kMaxTotalSize = 2'000'000;
// Of the tree of a class that is built of others.
constexpr int kMaxClassDepth = 500;

size_t Size(const Pattern& pattern) {
  size_t size = 1 + pattern.letters.size();
  for (const Pattern& child : pattern.children) size += Size(child);
  return size;
}

int Depth(const Pattern& pattern) {
  int depth = 0;
  for (const Pattern& child : pattern.children) depth = std::max(depth, Depth(child));
  return depth + 1;
}

bool CanBeEmpty(const Pattern& pattern) {
  switch (pattern.kind) {
    case Pattern::kLetters:
      return pattern.letters.empty();
    case Pattern::kSequence:
      return std::ranges::all_of(pattern.children, CanBeEmpty);
    case Pattern::kChoice:
      return std::ranges::any_of(pattern.children, CanBeEmpty);
    default:
      return true;
  }
}

}  // namespace

absl::StatusOr<Word> ToWord(const Token& token) {
  absl::StatusOr<Word> word = Word::Parse(token.text);
  if (!word.ok()) return token.place.Error(word.status().message());
  if (word->letters.empty()) return token.place.Error("expected letters here");
  return word;
}

absl::Status UndefinedClass(const Token& name, const Classes& classes) {
  std::vector<std::string> names = NamesOf(classes, &Classes::value_type::first);
  names.emplace_back("STEM");
  return Undefined("class", name, names);
}

absl::Status PatternParser::CheckAlphabet(LettersView letters, const Token& token) const {
  Place place = token.place;
  if (token.kind == Token::kQuoted) ++place.column;
  for (const char32_t letter : letters) {
    if (!std::ranges::binary_search(alphabet_, letter)) {
      return place.Error(absl::StrCat("the letter '", ToUtf8({&letter, 1}),
                                      "' is not among the grammar's `letters`"));
    }
    ++place.column;
  }
  return absl::OkStatus();
}

bool PatternParser::AtItem() const {
  return tokens_.AtText() || tokens_.At("(") ||
         (in_context_ && (tokens_.At("+") || tokens_.At("#")));
}

absl::StatusOr<Pattern> PatternParser::ParseText() {
  ABSL_ASSIGN_OR_RETURN(const Token token, tokens_.ExpectText("letters, a class or '('"));
  if (token.kind == Token::kWord && token.text == "0") return Pattern{};
  Pattern pattern{.letters = U" "};
  if (token.text != " ") {
    ABSL_ASSIGN_OR_RETURN(const Word word, ToWord(token));
    pattern.letters = word.letters;
  }
  if (token.kind == Token::kWord && IsUpper(pattern.letters[0])) {
    const auto found = classes_.find(token.text);
    if (token.text == "STEM") return token.place.Error("STEM stands alone, in a `form` line");
    if (found == classes_.end()) return UndefinedClass(token, classes_);
    found->second.used = true;
    pattern = found->second.members;
    if (Depth(pattern) > kMaxClassDepth)
      return token.place.Error("classes and their brackets nest too deep");
  } else {
    ABSL_RETURN_IF_ERROR(CheckAlphabet(pattern.letters, token));
  }
  size_ += Size(pattern);
  total_ += Size(pattern);
  if (total_ > kMaxTotalSize) {
    return token.place.Error(
        absl::StrCat("the grammar expands to more than ", kMaxTotalSize, " symbols"));
  }
  if (size_ > kMaxSize) {
    return token.place.Error(absl::StrCat("the line expands to more than ", kMaxSize, " symbols"));
  }
  return pattern;
}

absl::StatusOr<Pattern> PatternParser::ParseAtom() {
  if (in_context_ && tokens_.Accept("+")) return Pattern{Pattern::kSeam};
  if (in_context_ && tokens_.Accept("#")) return Pattern{Pattern::kEdge};
  const Place place = tokens_.Peek().place;
  if (!tokens_.Accept("(")) return ParseText();
  if (++depth_ > kMaxNesting) {
    return place.Error(absl::StrCat("brackets nest more than ", kMaxNesting, " deep"));
  }
  Pattern choice{Pattern::kChoice};
  do {
    if (!AtItem()) return tokens_.Expected("letters, a class or '('");
    ABSL_ASSIGN_OR_RETURN(choice.children.emplace_back(), ParseSequence());
  } while (tokens_.Accept("|"));
  --depth_;
  if (tokens_.AtEnd()) return place.Error("this bracket is never closed");
  ABSL_RETURN_IF_ERROR(tokens_.Expect(")"));
  return choice;
}

absl::StatusOr<Pattern> PatternParser::ParseItem() {
  ABSL_ASSIGN_OR_RETURN(Pattern atom, ParseAtom());
  if (finite_ && tokens_.At("*")) {
    return tokens_.Peek().place.Error("'*' is allowed only on letters that stay unchanged");
  }
  if (tokens_.Accept("?")) return Pattern{Pattern::kOptional, {}, {std::move(atom)}};
  if (tokens_.Accept("*")) return Pattern{Pattern::kRepeated, {}, {std::move(atom)}};
  return atom;
}

absl::StatusOr<Pattern> PatternParser::ParseSequence() {
  Pattern sequence{Pattern::kSequence};
  while (AtItem()) {
    ABSL_ASSIGN_OR_RETURN(sequence.children.emplace_back(), ParseItem());
  }
  return sequence;
}

absl::StatusOr<Pattern> PatternParser::ParseMembers() {
  finite_ = true;
  Pattern members{Pattern::kChoice};
  do {
    ABSL_ASSIGN_OR_RETURN(Pattern member, ParseItem());
    if (member.kind == Pattern::kChoice) {
      std::ranges::move(member.children, std::back_inserter(members.children));
    } else {
      members.children.push_back(std::move(member));
    }
  } while (!tokens_.AtEnd());
  return members;
}

absl::StatusOr<Part> PatternParser::ParsePart() {
  const Place place = tokens_.Peek().place;
  Part part;
  while (!tokens_.AtEnd() && !tokens_.At("&")) {
    Piece& piece = part.emplace_back();
    if (tokens_.Accept("STEM")) continue;
    const int column = tokens_.Peek().place.column;
    piece.kind = Piece::kKeep;
    if (tokens_.Accept("+")) {
      piece.kind = Piece::kAdd;
    } else if (tokens_.Accept("-")) {
      piece.kind = Piece::kRemove;
    }
    finite_ = piece.kind != Piece::kKeep;
    ABSL_ASSIGN_OR_RETURN(piece.pattern, ParseItem());
    piece.text = tokens_.TextFrom(column);
  }
  const auto keeps_letters = [](const Piece& piece) {
    return piece.kind == Piece::kStem || (piece.kind == Piece::kKeep && !CanBeEmpty(piece.pattern));
  };
  if (std::ranges::none_of(part, keeps_letters)) {
    return place.Error("each parent needs STEM, or some letters that stay unchanged");
  }
  if (std::ranges::count(part, Piece::kStem, &Piece::kind) > 1) {
    return place.Error("a parent has one STEM; put '&' between two parents");
  }
  return part;
}

absl::StatusOr<Shape> PatternParser::ParseForm() {
  Shape shape{tokens_.Peek().place};
  do {
    ABSL_ASSIGN_OR_RETURN(shape.parts.emplace_back(), ParsePart());
  } while (tokens_.Accept("&"));
  shape.text = tokens_.TextFrom(shape.place.column);
  return shape;
}

absl::Status PatternParser::ParseSpelling(Spelling& spelling) {
  finite_ = true;
  do {
    Spelling::Change& change = spelling.changes.emplace_back();
    const Place place = tokens_.Peek().place;
    ABSL_ASSIGN_OR_RETURN(change.from, ParseItem());
    if (CanBeEmpty(change.from)) {
      return place.Error("a spelling changes at least one letter: write `c -> ck`, not `0 -> k`");
    }
    ABSL_RETURN_IF_ERROR(tokens_.Expect("->"));
    const Place target = tokens_.Peek().place;
    ABSL_ASSIGN_OR_RETURN(const Pattern to, ParseText());
    if (to.kind != Pattern::kLetters) return target.Error("expected letters or 0, found a class");
    change.to = to.letters;
  } while (tokens_.Accept(","));
  if (!tokens_.Accept("/")) return absl::OkStatus();
  finite_ = false;
  in_context_ = true;
  ABSL_ASSIGN_OR_RETURN(spelling.left, ParseSequence());
  ABSL_RETURN_IF_ERROR(tokens_.Expect("_"));
  ABSL_ASSIGN_OR_RETURN(spelling.right, ParseSequence());
  return absl::OkStatus();
}

}  // namespace wordkin
