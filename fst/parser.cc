// Reads a grammar's statements, one to a line.
#include <algorithm>
#include <set>

#include "absl/status/status_macros.h"
#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "fst/graph_parser.h"
#include "fst/lexer.h"
#include "fst/pattern_parser.h"
#include "fst/syntax.h"
#include "text/file.h"
#include "text/lines.h"

namespace wordkin {
namespace {

class Parser {
 public:
  absl::Status ParseSource(const Source& source) {
    origin_ = Origin::kWritten;
    std::string_view text = StripByteOrderMark(source.text);
    for (int line = 1; !text.empty(); ++line) {
      ABSL_ASSIGN_OR_RETURN(tokens_, Tokens::Scan(TakeLine(text), {source.name, line}));
      if (tokens_.AtEnd()) continue;
      ABSL_RETURN_IF_ERROR(ParseStatement());
      if (!tokens_.AtEnd()) return tokens_.Expected("the end of the line");
    }
    return CloseRule();
  }

  Syntax Finish() && { return std::move(syntax_); }

 private:
  struct Statement {
    std::string_view keyword;
    bool in_rule;
    absl::Status (Parser::*parse)();
  };

  absl::Status ParseStatement() {
    static constexpr Statement kStatements[] = {
        {"letters", false, &Parser::ParseLetters}, {"capitalize", false, &Parser::ParseCapitalize},
        {"slots", false, &Parser::ParseSlots},     {"clitics", false, &Parser::ParseClitics},
        {"class", false, &Parser::ParseClass},     {"spelling", false, &Parser::ParseSpelling},
        {"induced", false, &Parser::ParseInduced}, {"transducer", false, &Parser::ParseTransducer},
        {"arc", false, &Parser::ParseArc},         {"rule", false, &Parser::ParseRule},
        {"form", true, &Parser::ParseForm},        {"paths", true, &Parser::ParsePaths},
        {"spell", true, &Parser::ParseSpell},      {"except", true, &Parser::ParseExceptions},
        {"yes", true, &Parser::ParseExamples},     {"no", true, &Parser::ParseCounterexamples}};
    const Place place = tokens_.Peek().place;
    for (const Statement& statement : kStatements) {
      if (!tokens_.Accept(statement.keyword)) continue;
      if (!statement.in_rule) {
        ABSL_RETURN_IF_ERROR(CloseRule());
      } else if (rule_ == nullptr) {
        return place.Error(absl::StrCat("'", statement.keyword, "' belongs under a `rule` line"));
      }
      return (this->*statement.parse)();
    }
    const std::vector<std::string> keywords = NamesOf(kStatements, &Statement::keyword);
    return tokens_.Expected(absl::StrCat("a keyword (", absl::StrJoin(keywords, ", "), ")"),
                            keywords);
  }

  PatternParser Patterns() { return {tokens_, syntax_.alphabet, syntax_.classes, symbols_}; }

  absl::Status ParseLetters() {
    do {
      ABSL_ASSIGN_OR_RETURN(const Token token, tokens_.ExpectText("a letter"));
      Letters letter = U" ";
      if (token.text != " ") {
        ABSL_ASSIGN_OR_RETURN(const Word word, ToWord(token));
        letter = word.letters;
      }
      if (letter.size() != 1 || letter != Fold(letter)) {
        return token.place.Error("list single letters, in lower case, with spaces between them");
      }
      const auto at = std::ranges::lower_bound(syntax_.alphabet, letter[0]);
      if (at != syntax_.alphabet.end() && *at == letter[0]) return DefinedTwice("letter", token);
      syntax_.alphabet.insert(at, letter[0]);
    } while (!tokens_.AtEnd());
    return absl::OkStatus();
  }

  absl::Status ParseCapitalize() {
    ABSL_ASSIGN_OR_RETURN(syntax_.capitalized, ParsePosSet());
    return absl::OkStatus();
  }

  absl::Status ParseSlots() {
    do {
      ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a slot's name"));
      if (name.text.empty() || !std::ranges::all_of(name.text, absl::ascii_isupper)) {
        return name.place.Error("a slot's name is in capitals from A to Z, such as AGENT");
      }
      if (std::ranges::count(syntax_.slots, name.text) > 0) return DefinedTwice("slot", name);
      syntax_.slots.push_back(name.text);
    } while (!tokens_.AtEnd());
    return absl::OkStatus();
  }

  absl::Status ParseClitics() {
    do {
      ABSL_ASSIGN_OR_RETURN(const Token token, tokens_.ExpectText("a clitic"));
      ABSL_ASSIGN_OR_RETURN(const Word word, ToWord(token));
      if (IsAlphabetic(word.folded.front()) == IsAlphabetic(word.folded.back())) {
        return token.place.Error(
            "a clitic has a hyphen or an apostrophe on the side of its word, as in \"-il\"");
      }
      syntax_.clitics.push_back(word.folded);
    } while (!tokens_.AtEnd());
    return absl::OkStatus();
  }

  absl::Status ParseClass() {
    ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a class's name"));
    ABSL_ASSIGN_OR_RETURN(const Word word, ToWord(name));
    if (word.casing == Casing::kLower || name.text == "STEM") {
      return name.place.Error("a class's name starts with a capital, and is not STEM");
    }
    const bool extends = tokens_.Accept("+");
    const bool defined = syntax_.classes.contains(name.text);
    if (extends != defined)
      return defined ? DefinedTwice("class", name) : UndefinedClass(name, syntax_.classes);
    ABSL_RETURN_IF_ERROR(tokens_.Expect("="));
    ABSL_ASSIGN_OR_RETURN(Pattern members, Patterns().ParseMembers());
    Pattern& choice = syntax_.classes.try_emplace(name.text, name.place).first->second.members;
    std::ranges::move(members.children, std::back_inserter(choice.children));
    return absl::OkStatus();
  }

  absl::Status ParseSpelling() {
    ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a spelling's name"));
    if (std::ranges::count(syntax_.spellings, name.text, &Spelling::name) > 0) {
      return DefinedTwice("spelling", name);
    }
    ABSL_RETURN_IF_ERROR(tokens_.Expect(":"));
    syntax_.spellings.push_back({name.place, name.text});
    return Patterns().ParseSpelling(syntax_.spellings.back());
  }

  absl::Status ParseInduced() {
    origin_ = Origin::kInduced;
    return absl::OkStatus();
  }

  absl::StatusOr<PosSet> ParsePosSet() {
    if (tokens_.Accept("any")) return kAnyPos;
    PosSet set = 0;
    do {
      const std::optional<PosSet> pos = ParsePos(tokens_.Peek().text);
      if (!pos || *pos == kInflected) {
        const auto names = std::span(kPosNames).first(kPosNames.size() - 1);
        return tokens_.Expected(
            absl::StrCat("a part of speech (", absl::StrJoin(names, ", "), ") or 'any'"),
            {names.begin(), names.end()});
      }
      set |= *pos;
      tokens_.Take();
    } while (tokens_.Accept("|"));
    return set;
  }

  absl::Status ParseRule() {
    ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a rule's name"));
    ABSL_RETURN_IF_ERROR(ToWord(name).status());
    if (!rule_names_.insert(name.text).second) return DefinedTwice("rule", name);
    rule_ = &syntax_.rules.emplace_back(Rule{.place = name.place, .name = name.text});
    rule_->origin = origin_;
    ABSL_RETURN_IF_ERROR(tokens_.Expect(":"));
    do {
      ABSL_ASSIGN_OR_RETURN(rule_->from.emplace_back(), ParsePosSet());
    } while (tokens_.Accept("&"));
    if (rule_->from.size() > kMaxParents) {
      return name.place.Error(absl::StrCat("a rule has at most ", kMaxParents, " parents"));
    }
    ABSL_RETURN_IF_ERROR(tokens_.Expect("->"));
    ABSL_ASSIGN_OR_RETURN(rule_->to, ParsePosSet());
    while (tokens_.Accept(",")) {
      ABSL_RETURN_IF_ERROR(tokens_.Accept("weight") ? ParseWeight() : ParseSlot());
    }
    if (rule_->weight_end == 0) rule_->weight_begin = rule_->weight_end = tokens_.taken_end();
    return absl::OkStatus();
  }

  absl::Status ParseWeight() {
    float& weight = rule_->weight;
    if (!absl::SimpleAtof(tokens_.Peek().text, &weight) || !(weight >= 0) || weight > kMaxWeight) {
      return tokens_.Expected(absl::StrCat("a weight from 0 to ", kMaxWeight));
    }
    rule_->weight_begin = tokens_.Peek().place.column;
    rule_->weight_end = tokens_.Take().end;
    return absl::OkStatus();
  }

  absl::Status ParseSlot() {
    ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a slot or 'weight'"));
    const auto slot = std::ranges::find(syntax_.slots, name.text);
    if (slot == syntax_.slots.end()) {
      std::vector<std::string> names = syntax_.slots;
      names.emplace_back("weight");
      return Undefined("slot", name, names);
    }
    if (rule_->slot >= 0) return name.place.Error("a rule fills one slot");
    if (rule_->from.size() > 1) return name.place.Error("a compound cannot fill a slot");
    rule_->slot = static_cast<int>(slot - syntax_.slots.begin());
    return absl::OkStatus();
  }

  absl::Status CheckParents(size_t count, const Place& place) const {
    if (count == rule_->from.size()) return absl::OkStatus();
    return place.Error(absl::StrCat("the rule '", rule_->name, "' has ", rule_->from.size(),
                                    " parent(s), but here are ", count));
  }

  absl::Status ParseForm() {
    ABSL_ASSIGN_OR_RETURN(rule_->shapes.emplace_back(), Patterns().ParseForm());
    return CheckParents(rule_->shapes.back().parts.size(), rule_->shapes.back().place);
  }

  absl::Status ParseTransducer() { return GraphParser(tokens_, syntax_).ParseName(); }
  absl::Status ParseArc() { return GraphParser(tokens_, syntax_).ParseArc(); }
  absl::Status ParsePaths() {
    rule_->origin = Origin::kImported;
    ABSL_ASSIGN_OR_RETURN(rule_->imports.emplace_back(),
                          GraphParser(tokens_, syntax_).ParsePaths());
    return absl::OkStatus();
  }

  absl::Status ParseSpell() {
    do {
      const bool optional = tokens_.Accept("maybe");
      ABSL_ASSIGN_OR_RETURN(const Token name, tokens_.ExpectText("a spelling's name"));
      const auto spelling = std::ranges::find(syntax_.spellings, name.text, &Spelling::name);
      if (spelling == syntax_.spellings.end())
        return Undefined("spelling", name, NamesOf(syntax_.spellings, &Spelling::name));
      rule_->steps.push_back({static_cast<int>(spelling - syntax_.spellings.begin()), optional});
    } while (tokens_.Accept(","));
    return absl::OkStatus();
  }

  absl::Status ParseExceptions() { return ParsePairs(rule_->exceptions, /*exceptions=*/true); }
  absl::Status ParseExamples() { return ParsePairs(rule_->examples, /*exceptions=*/false); }
  absl::Status ParseCounterexamples() {
    return ParsePairs(rule_->counterexamples, /*exceptions=*/false);
  }

  // Exceptions become arcs, so their letters must be in the alphabet.
  absl::Status ParsePairs(std::vector<Pair>& pairs, bool exceptions) {
    const auto parse_word = [&]() -> absl::StatusOr<Word> {
      ABSL_ASSIGN_OR_RETURN(const Token token, tokens_.ExpectText("a word"));
      ABSL_ASSIGN_OR_RETURN(Word word, ToWord(token));
      if (!exceptions) return word;
      ABSL_RETURN_IF_ERROR(Patterns().CheckAlphabet(word.folded, token));
      return word;
    };
    do {
      Pair& pair = pairs.emplace_back(Pair{tokens_.Peek().place});
      do {
        ABSL_ASSIGN_OR_RETURN(pair.parents.emplace_back(), parse_word());
      } while (tokens_.Accept("&"));
      ABSL_RETURN_IF_ERROR(CheckParents(pair.parents.size(), pair.place));
      if (exceptions && !tokens_.At("->")) continue;
      ABSL_RETURN_IF_ERROR(tokens_.Expect("->"));
      ABSL_ASSIGN_OR_RETURN(pair.word, parse_word());
    } while (tokens_.Accept(","));
    return absl::OkStatus();
  }

  absl::Status CloseRule() {
    const Rule* rule = std::exchange(rule_, nullptr);
    if (rule == nullptr || !rule->shapes.empty() || !rule->imports.empty() ||
        !rule->exceptions.empty()) {
      return absl::OkStatus();
    }
    return rule->place.Error(absl::StrCat("the rule '", rule->name, "' has no `form` line"));
  }

  Syntax syntax_;
  std::set<std::string> rule_names_;
  size_t symbols_ = 0;  // See PatternParser.
  Tokens tokens_;
  Rule* rule_ = nullptr;  // The rule that `form` and its kin add to.
  Origin origin_ = Origin::kWritten;
};

}  // namespace

absl::StatusOr<Source> Source::Read(const std::filesystem::path& path) {
  ABSL_ASSIGN_OR_RETURN(const WholeFile file, WholeFile::OpenText(path));
  return Source{path.string(), std::string(file.bytes())};
}

std::string WriteDeclarations(const Syntax& syntax) {
  std::string text = "letters";
  for (const char32_t letter : syntax.alphabet) absl::StrAppend(&text, " ", Quoted({&letter, 1}));
  if (!syntax.slots.empty()) absl::StrAppend(&text, "\nslots ", absl::StrJoin(syntax.slots, " "));
  if (syntax.capitalized != 0)
    absl::StrAppend(&text, "\ncapitalize ", absl::StrJoin(PosNames(syntax.capitalized), "|"));
  return text + '\n';
}

absl::StatusOr<Syntax> ParseGrammar(std::span<const Source> sources) {
  Parser parser;
  for (const Source& source : sources) ABSL_RETURN_IF_ERROR(parser.ParseSource(source));
  return std::move(parser).Finish();
}

}  // namespace wordkin
