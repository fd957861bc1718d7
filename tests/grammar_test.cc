// The rule language: what it makes, and what it says about mistakes.
#include <map>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "fst/examples.h"
#include "fst/induce.h"
#include "fst/lattice.h"
#include "fst/lexicon_compiler.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

// Four lines.
constexpr std::string_view kHead = R"(letters a b d e g h i k l m n o r s t u ä "-"
slots S
class V = a e i o u
class C = b d g h k l m n r s t
)";

absl::StatusOr<TestGrammar> Compile(std::string_view rules) {
  return TestGrammar::Compile(absl::StrCat(kHead, rules));
}

std::set<std::string> Outputs(const Lattice& lattice) {
  std::set<std::string> outputs;
  for (const Lattice::Path& path : lattice.paths()) {
    outputs.insert(absl::StrJoin(path.outputs(), " ", [&](std::string* out, const auto& output) {
      *out += ToUtf8(lattice.Spelling(output));
    }));
  }
  return outputs;
}

std::set<std::string> Derive(std::string_view rules, LettersView base) {
  Lattice lattice;
  EXPECT_TRUE(lattice.Derive(Must(Compile(rules)).grammar, {}, base, 0).ok());
  return Outputs(lattice);
}

TEST(Grammar, MakesPrefixesSuffixesCircumfixesAndStemChanges) {
  const auto derive = [](std::string_view form, LettersView base) {
    return Derive(absl::StrCat("rule r: any -> any, S\n form ", form), base);
  };
  EXPECT_THAT(derive("+un STEM", U"gut"), ElementsAre("ungut"));
  EXPECT_THAT(derive("STEM -en +ung", U"bilden"), ElementsAre("bildung"));
  EXPECT_THAT(derive("STEM -en +ung", U"bild"), IsEmpty());
  EXPECT_THAT(derive("+ge STEM -en +(e | sel)", U"reden"), ElementsAre("gerede", "geredsel"));
  EXPECT_THAT(derive("STEM -i +a C* -en", U"trinken"), ElementsAre("trank"));
  EXPECT_THAT(derive("STEM C +\"-\"? +e", U"tag"), ElementsAre("tag-e", "tage"));
}

TEST(Grammar, CopiesLettersOutsideTheAlphabet) {
  EXPECT_THAT(Derive("rule r: any -> any, S\n form STEM +ish", U"łódź"), ElementsAre("łódźish"));
}

TEST(Grammar, SpellingsApplyInContextAndInOrder) {
  const std::string spellings = R"(spelling drop: e -> 0 / _ + V
spelling soften: t -> d / V _ + V
spelling first: a -> ä / # _
rule r: any -> any, S
  form STEM +(ing | s)
)";
  EXPECT_THAT(Derive(spellings + "spell drop, soften", U"tete"), ElementsAre("teding", "tetes"));
  EXPECT_THAT(Derive(spellings + "spell soften, drop", U"tete"), ElementsAre("tetes", "teting"));
  EXPECT_THAT(Derive(spellings + "spell maybe first", U"ata"),
              ElementsAre("ataing", "atas", "ätaing", "ätas"));
}

TEST(Grammar, ExceptionsReplaceTheRegularFormOrLeaveAGap) {
  const std::string rules = "rule r: any -> any, S\n form STEM +th\n except broad -> breadth, good";
  EXPECT_THAT(Derive(rules, U"broad"), ElementsAre("breadth"));
  EXPECT_THAT(Derive(rules, U"good"), IsEmpty());
  EXPECT_THAT(Derive(rules, U"abroad"), ElementsAre("abroadth"));
}

// The oracle is the same rule without its exceptions.
TEST(Grammar, AnyNumberOfExceptionsChangesOnlyTheirBases) {
  const std::string rule =
      "spelling e: e -> 0 / _ + V\nrule r: any -> any, S\n form STEM +er\n spell e\n";
  const TestGrammar plain = Must(Compile(rule));
  std::mt19937 random(14);
  for (const size_t count : {30, 20000}) {
    std::map<Letters, std::set<std::string>> listed;
    std::string text = rule;
    while (listed.size() < count) {
      const auto [entry, added] = listed.try_emplace(RandomWord(random, U"abdeghiklmn", 2, 10));
      if (!added) continue;
      absl::StrAppend(&text, " except ", ToUtf8(entry->first));
      if (random() % 2 == 0) {
        text += " -> " + *entry->second.insert(ToUtf8(RandomWord(random, U"orstu", 3, 9))).first;
      }
      text += "\n";
    }
    const TestGrammar full = Must(Compile(text));
    Lattice lattice;
    const auto derive = [&](const TestGrammar& compiled, const Letters& base) {
      EXPECT_EQ(lattice.Derive(compiled.grammar, Lexicon(), base, 0), absl::OkStatus());
      return Outputs(lattice);
    };
    for (auto entry = listed.begin(); entry != listed.end(); ++entry) {
      if (random() % count >= 200) continue;
      const Letters& near = entry->first;
      for (const Letters& base : {near, near.substr(1), near + U"e", near + U"ж"}) {
        const std::set<std::string> regular = derive(plain, base);
        EXPECT_EQ(derive(full, base), listed.contains(base) ? listed[base] : regular);
        const Letters word = Must(DecodeUtf8(*regular.begin()));
        ASSERT_TRUE(lattice.Retrieve(full.grammar, Lexicon(), word, Lattice::Pruning::kNone).ok());
        EXPECT_NE(Outputs(lattice).contains(ToUtf8(base)), listed.contains(base));
      }
    }
  }
}

TEST(Grammar, CompoundsKeepTheirLinkerApartAndOneParentMayBeUnknown) {
  const TestGrammar compiled =
      Must(Compile("rule c: any & any -> any, weight 2\n form STEM +n & STEM"));
  const std::string words = Must(CompileLexicon(TempFolder().Write("w", "word\nuhr\n")));
  Lattice lattice;
  ASSERT_TRUE(lattice
                  .Retrieve(compiled.grammar, Must(Lexicon::Parse(words)), U"sonnenuhr",
                            Lattice::Pruning::kWildGuesses)
                  .ok());
  ASSERT_THAT(Outputs(lattice), ElementsAre("sonne uhr"));
  const Lattice::Path& path = lattice.paths()[0];
  EXPECT_EQ(path.weight, 2);
  EXPECT_EQ(path.slots[0].share, (Span{0, 5}));
  EXPECT_EQ(path.slots[1].share, (Span{6, 9}));
  EXPECT_EQ(path.slots[0].entry, nullptr);
  EXPECT_NE(path.slots[1].entry, nullptr);
}

TEST(Grammar, FailedExamplesAreNamed) {
  const TestGrammar compiled = Must(Compile(R"(rule r: any -> any, S
  form STEM +er
  yes Kiel -> Kieler, bake -> baker
  no  bake -> bakeer, run -> runner)"));
  const ExampleReport report = Must(CheckExamples(compiled.syntax, compiled.grammar));
  EXPECT_EQ(report.passed, 2);
  EXPECT_THAT(report.failures,
              ElementsAre("g:7:23: the rule 'r' does not make baker from bake",
                          "g:8:7: the rule 'r' makes bakeer from bake, but must not"));
}

TEST(Grammar, EveryMistakeHasAPlace) {
  const std::pair<std::string_view, std::string_view> mistakes[] = {
      {"rul r: any -> any", "g:5:1: expected a keyword"},
      {"form STEM", "g:5:1: 'form' belongs under a `rule` line"},
      {"rule r: any -> any", "g:5:6: the rule 'r' has no `form` line"},
      {"rule r: nown -> any", "g:5:9: expected a part of speech"},
      {"rule r: any -> any, T", "g:5:21: the slot 'T' is not defined"},
      {"rule r: any -> any, weight x", "g:5:28: expected a weight"},
      {"rule r: any & any -> any, S", "g:5:27: a compound cannot fill a slot"},
      {"rule r: any -> any\nform STEM Vowel", "g:6:11: the class 'Vowel' is not defined"},
      {"rule r: any -> any\nform STEM +äx", "g:6:13: the letter 'x' is not among"},
      {"rule r: any -> any\nform STEM +(a | e", "g:6:12: this bracket is never closed"},
      {"rule r: any -> any\nform STEM +\"a", "g:6:12: this quotation mark is never closed"},
      {"rule r: any -> any\nform STEM +a*", "g:6:13: '*' is allowed only"},
      {"rule r: any -> any\nform +a", "g:6:6: each parent needs STEM"},
      {"rule r: any -> any\nform STEM & STEM", "g:6:6: the rule 'r' has 1 parent(s)"},
      {"rule r: any -> any\nspell umlaut", "g:6:7: the spelling 'umlaut' is not defined"},
      {"rule r: any -> any\nform STEM\nrule r: any -> any",
       "g:7:6: the rule 'r' is already defined"},
      {"class V = a", "g:5:7: the class 'V' is already defined"},
      {"spelling s: 0 -> e", "g:5:13: a spelling changes at least one letter"},
      {"spelling s: a -> e / V", "g:5:23: expected '_', found the end of the line"},
      {"letters \xE9", "g:5:1: invalid UTF-8"}};
  for (const auto& [rules, message] : mistakes) {
    EXPECT_THAT(ErrorOf(Compile(rules)), StartsWith(message));
  }
}

TEST(Grammar, WhatWouldBlowUpIsRefusedByName) {
  std::string window;
  for (int i = 0; i < 24; ++i) window += " (a | b)";
  EXPECT_THAT(ErrorOf(Compile("rule huge: any -> any\nform STEM a" + window)),
              StartsWith("g:5:6: the rule 'huge' needs too many"));
  EXPECT_THAT(ErrorOf(Compile("spelling huge: e -> i / _" + window + " a")),
              StartsWith("g:5:10: the spelling 'huge' needs too many"));
  EXPECT_THAT(ErrorOf(Compile("class A = " + std::string(1000, '('))), HasSubstr("nest more than"));
  const TestGrammar many = Must(
      Compile("rule r: any -> any, S\nform STEM" + absl::StrReplaceAll(window, {{"(", "+("}})));
  EXPECT_TRUE(absl::IsResourceExhausted(Lattice().Derive(many.grammar, {}, U"a", 0)));
}

TEST(Grammar, AFileFromWindowsCompilesToTheSameBytes) {
  const std::string text = absl::StrCat(kHead, "rule r: any -> any\n form STEM +ä\n");
  const std::string saved =
      "\xEF\xBB\xBF" + absl::StrReplaceAll(text, {{"\n", "\r\n"}, {"ä", "a\u0308"}});
  EXPECT_EQ(*Must(TestGrammar::Compile(saved)).bytes, *Must(TestGrammar::Compile(text)).bytes);
}

TEST(Grammar, TheShippedExamplesPass) {
  for (const auto& folder : std::filesystem::directory_iterator(SourcePath("grammars"))) {
    if (folder.path().filename() == "tutorial") continue;
    const TestGrammar compiled =
        Must(TestGrammar::Compile(ReadFile(folder.path() / folder.path().filename() += ".rules")));
    EXPECT_THAT(Must(CheckExamples(compiled.syntax, compiled.grammar)).failures, IsEmpty());
    for (const Rule& rule : compiled.syntax.rules) EXPECT_FALSE(rule.examples.empty()) << rule.name;
  }
}

TEST(Induction, LearnsOnlyWhatTheWrittenRulesMiss) {
  const std::string written = "rule r: any -> any, S\n form STEM +er\n";
  const std::vector<Formation> pairs = {{{U"mal"}, U"maler", 0},
                                        {{U"erode"}, U"erosion", 0},
                                        {{U"Hase", U"Ohr"}, U"Hasenohr"},
                                        {{U"Rose", U"Beet"}, U"Rosenbeet"},
                                        {{U"gut"}, U"besser"}};
  const std::string induced = Must(InduceRules(Must(Compile(written)).grammar, {}, pairs));
  std::vector<std::string> names;
  for (const Rule& rule : Must(Compile(written + induced)).syntax.rules) names.push_back(rule.name);
  EXPECT_THAT(names, ElementsAre("r", "induced:X+n&X", "S:X-de+sion"));
  EXPECT_THAT(Derive(written + induced, U"elide"), ElementsAre("elideer", "elision"));
}

}  // namespace
}  // namespace wordkin
