// `new` and the commands under `grammar`, as a linguist calls them.
#include <map>

#include "absl/strings/str_replace.h"
#include "fst/word_list.h"
#include "tests/cli_support.h"
#include "tools/gold/gold.h"

namespace wordkin {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kLetters =
    "letters a b c d e f g h i j k l m n o p q r s t u v w x y z\n";

class Workbench : public Cli {
 protected:
  void Start(std::string_view rules = "") {
    folder_.Write("words.txt",
                  "kind 900\ndark 800\nkindness 70\ndarkness 60\ndarken 50\nharness 40\nhar "
                  "1\nwalk 700\nwalker 30\n");
    folder_.Write(
        "pairs.tsv",
        "word\tparents\nkindness\tkind\ndarkness\tdark\nharness\tharness\nwalker\twalk\n");
    ASSERT_EQ(Shell("wordkin new xx --words words.txt --pairs pairs.tsv"), 0) << err_;
    if (!rules.empty()) folder_.Write("xx/xx.rules", absl::StrCat(kLetters, rules));
  }
};

TEST_F(Workbench, ANewPackWorksAtOnceAndAnEditTakesEffect) {
  Start();
  EXPECT_EQ(Shell("wordkin retrieve --pack xx darkwalk kindness | cut -f2\n"
                  "printf 'rule ness: any -> any\\n form STEM +ness\\n' >>xx/xx.rules\n"
                  "wordkin retrieve --pack xx kindness | cut -f2"),
            0);
  EXPECT_EQ(out_, "dark walk\nkindness\nkind\n");
  EXPECT_EQ(Shell("wordkin retrieve --pack xx --system neural kind"), 1);
  EXPECT_THAT(err_, HasSubstr("the pack has no network yet"));
  EXPECT_EQ(Shell("wordkin new xx"), 1);
  EXPECT_THAT(err_, HasSubstr("xx is there already"));
}

TEST_F(Workbench, ANewPackNeedsNoWordList) {
  EXPECT_EQ(
      Shell("wordkin new yy && printf 'slots A\\nrule er: any -> any, A\\n form STEM +er\\n' "
            ">>yy/yy.rules\n"
            "wordkin pack yy -o packs && wordkin retrieve --pack packs walker walk | cut -f2\n"
            "wordkin derive --pack packs --slot A walk | cut -f3"),
      0)
      << err_;
  EXPECT_EQ(out_, "walk\nwalk\nwalker\n");
}

TEST_F(Workbench, ADamagedCacheChangesNoAnswer) {
  Start("rule ness: any -> any\n form STEM +ness");
  EXPECT_EQ(Shell("wordkin retrieve --pack xx kindness >a; truncate -s -9 xx/.cache/*; wordkin "
                  "retrieve --pack xx kindness | cmp - a"),
            0);
}

TEST_F(Workbench, TestTakesGoldFilesAndThePacksOwnTests) {
  Start("rule ness: any -> any, weight 0\n form STEM +ness");
  EXPECT_EQ(Shell("wordkin grammar test xx/xx.rules pairs.tsv"), 1);
  EXPECT_EQ(out_ + err_,
            "3 passed, 1 failed\nwordkin: pairs.tsv:5: no rule takes walker to walk\n");
  folder_.Write(
      "xx/retrieve-tests.tsv",
      "word\tparents\tverdict\nkindness\tkind\twrong\ndarkness\tdark\tright\nwalker\twalk\n");
  EXPECT_EQ(Shell("wordkin grammar test xx"), 1);
  EXPECT_THAT(err_,
              AllOf(HasSubstr("tests.tsv:2: kindness gives kind, but must not"),
                    HasSubstr("tests.tsv:4: walker gives walker, not walk, which no rule makes")));
}

TEST_F(Workbench, CheckFindsIdleShadowedAndGreedyRules) {
  Start(R"(slots S
class Unused = a
class Any = a b c d e
spelling spare: a -> b
spelling seamless: y -> i / _ ness #
rule ness: any -> any
  form STEM +ness
  spell seamless
rule twin: any -> any, weight 2
  form STEM d +ness
rule idle: any -> any
  form STEM +xyz
rule greedy: any -> any, S
  form STEM +(Any Any? | en)
rule er: any -> any
  form STEM +er
)");
  EXPECT_EQ(Shell("wordkin grammar check xx"), 1);
  EXPECT_THAT(out_,
              AllOf(HasSubstr("xx.rules:3:7: the class 'Unused' is never used"),
                    HasSubstr(":5:10: no rule names the spelling 'spare'"),
                    HasSubstr("the spelling 'seamless' never changes a word of the rule 'ness'"),
                    HasSubstr(":10:6: the rule 'twin' is shadowed: 'ness'"),
                    HasSubstr(":12:6: the rule 'idle' never fires"),
                    HasSubstr("'greedy' overgenerates: one base gets more than 12 forms"),
                    Not(HasSubstr("'er'"))));
}

TEST_F(Workbench, CoverageListsTheCommonestWordsLeft) {
  Start("rule ness: any -> any\n form STEM +ness");
  EXPECT_EQ(Shell("wordkin grammar coverage xx --min-length 5 --top 1"), 0);
  EXPECT_THAT(out_, AllOf(HasSubstr("3 of 5 words are explained"), HasSubstr("2 of 3 gold pairs"),
                          HasSubstr("\ndarken "), Not(HasSubstr("\nwalker "))));
}

TEST_F(Workbench, DiffListsWhatAnEditFixesAndBreaks) {
  Start("rule ness: any -> any\n form STEM +ness");
  folder_.Write(
      "new.rules",
      absl::StrCat(
          kLetters,
          "rule er: any -> any\n form STEM +(er | en)\nrule ness: any -> any\n form STEM k +ness"));
  EXPECT_EQ(Shell("wordkin grammar diff xx new.rules | cut -f1,3,4,6 | grep -v harness"), 0);
  EXPECT_EQ(
      out_,
      "kindness\tkind\tkindness\tbroken\nwalker\twalker\twalk\tfixed\ndarken\tdarken\tdark\t\n");
  EXPECT_EQ(Shell("wordkin grammar diff xx xx/xx.rules"), 0);
  EXPECT_EQ(out_, "");
}

TEST_F(Workbench, InducedRulesAreAGrammarThatPassesItsOwnExamples) {
  folder_.Write("g.tsv",
                "base\tslot\tword\nbake\tAGENT\tbaker\nwalk\tAGENT\twalker\ntalk\tAGENT\ttalker\nro"
                "ck'n\tAGENT\trock'ner\ndo\tUNDO\tundo\n");
  EXPECT_EQ(Shell("wordkin grammar induce g.tsv | tee g.rules && wordkin grammar test g.rules"), 0)
      << err_;
  EXPECT_THAT(
      out_, AllOf(HasSubstr("slots AGENT UNDO"), HasSubstr("rule er: any -> any, AGENT  ! 3 pairs"),
                  HasSubstr("yes  \"rock'n\" -> \"rock'ner\", talk -> talker"),
                  Not(HasSubstr("un-prefix")), HasSubstr("3 passed")));
}

TEST_F(Workbench, WeighChangesOnlyWeightsAndTheRightWay) {
  Start(
      "rule ness: any -> any  ! ä\r\n form STEM +ness\r\nrule er: any -> any, weight 6 ! b\r\n "
      "form STEM +er\r\n");
  folder_.Write("more.tsv",
                "word\tparents\nwalker\twalk\nkinder\tkind\ndarker\tdark\nharness\tharness\nwalknes"
                "s\twalkness\n");
  EXPECT_EQ(Shell("wordkin grammar weigh xx more.tsv --in-place && tail -n +2 xx/xx.rules"), 0);
  EXPECT_THAT(out_, testing::MatchesRegex(
                        "rule ness: any -> any, weight [2-9][.0-9]*  ! ä\r\n form STEM \\+ness\r\n"
                        "rule er: any -> any, weight [0-4][.0-9]* ! b\r\n form STEM \\+er\r\n"));
  EXPECT_EQ(Shell("wordkin grammar weigh xx -o xx/xx.rules"), 2);
}

TEST_F(Workbench, NothingIsLearnedFromAPartOfTheTrainingFiles) {
  Start();
  ASSERT_EQ(Shell("sed -i 's/^.train.$/&\\n\"gone.tsv\" = 1/' xx/pack.toml"), 0);
  EXPECT_EQ(Shell("wordkin grammar weigh xx --in-place"), 1);
  EXPECT_THAT(err_, HasSubstr("gone.tsv: pack.toml names this file, which is missing"));
  EXPECT_EQ(Shell("wordkin eval --pack xx pairs.tsv --curve 10 --report report"), 2);
  EXPECT_EQ(Shell("wordkin new yy; wordkin eval --pack yy pairs.tsv --curve 10 --report report"),
            2);
  EXPECT_THAT(err_, HasSubstr("training pairs"));
}

TEST(Grammar, AMistypedNameGetsASuggestion) {
  const std::string start =
      absl::StrCat(kLetters, "slots AGENT\nclass Vowel = a\nspelling silent-e: e -> 0\n");
  for (const auto& [text, name] :
       std::map<std::string, std::string>{{"rlue a: any -> any", "rule"},
                                          {"rule a: nuon -> any", "noun"},
                                          {"rule a: any -> any, AGNET", "AGENT"},
                                          {"rule a: any -> any, wieght 1", "weight"},
                                          {"rule a: any -> any\nform STEM Vowl", "Vowel"},
                                          {"rule a: any -> any\nform Stem +a", "STEM"},
                                          {"rule a: any -> any\nspell silente", "silent-e"}}) {
    EXPECT_THAT(ErrorOf(TestGrammar::Compile(start + text)),
                testing::EndsWith("; did you mean '" + name + "'?"));
  }
  EXPECT_THAT(ErrorOf(TestGrammar::Compile(start + "rule a: any -> any, PATIENT")),
              Not(HasSubstr("did you")));
}

std::string Times(int count, std::string_view text) {
  std::string all;
  while (count-- > 0)
    absl::StrAppend(&all, absl::StrReplaceAll(text, {{"$", absl::StrCat(count)}}));
  return all;
}

class BlowUp : public Cli, public testing::WithParamInterface<std::string> {};
INSTANTIATE_TEST_SUITE_P(
    , BlowUp,
    testing::Values("rule boom: any -> any\nform STEM a" + Times(30, " X"),
                    "rule boom: any -> any\nform STEM" + Times(6000, " a?"),
                    "spelling boom: a -> b / a" + Times(30, " X") + " _",
                    "spelling boom: a -> b / a" + Times(11, " X") + " _" + Times(11, " X") + " a",
                    "spelling boom: e -> 0 / _" + Times(20, " (a | aa | e)") + " e #",
                    "spelling boom: (" + Times(30, " X") + " a) -> b",
                    "spelling s: a -> aa\nrule boom: any -> any\nform STEM +a\nspell s" +
                        Times(40, ", s"),
                    "spelling s: a -> b / _" + Times(4, " X") +
                        " a\nrule boom: any -> any\nform STEM a" + Times(12, " X") +
                        "\nspell s, s, s",
                    Times(400, "rule boom$: any -> any\nform STEM a" + Times(12, " X") + "\n"),
                    "rule boom: any -> any\nform STEM a" + Times(13, " X") +
                        "\nrule boom2: any -> any\nform STEM (a | c)" + Times(13, " Y"),
                    "transducer t\narc 0 0 a 0\narc 0 1 b b\nrule boom: any -> any\npaths t 1"));

TEST_P(BlowUp, IsRefusedWithinLimitsAndNamed) {
  folder_.Write("g.rules",
                absl::StrCat(kLetters, "class X = a b\nclass Y = a b c d e f g h\n", GetParam()));
  EXPECT_EQ(Shell("ulimit -v 2000000 -t 20; wordkin grammar test g.rules"), 1);
  EXPECT_THAT(err_, testing::ContainsRegex("g.rules:[0-9]+:[0-9]+: the (rule|spelling) 'boom"));
}

TEST(Gold, ReadsUniMorphMorphyNetAndDeriNet) {
  const auto read = [](std::string_view text) {
    return Must(Gold::Read(TempFolder().Write("g", text))).Text();
  };
  EXPECT_EQ(read("\xEF\xBB\xBF"
                 "bake\tbaker\tV:N\t-er\r\n\r\nice cream\tx\tN:N\t-\r\n"),
            "word\tparents\nbaker\tbake\n");
  EXPECT_EQ(read("A title\nkind\tunkind\tJ\tJ\tun\tprefix"), "word\tparents\nunkind\tkind\n");
  const std::string derinet =
      "0.0\ta\tles\tN\t\t\t\t\t\t{}\n0.1\ta\tlesní\tA\t\t\t0.0\tType=Derivation\t\t{}\n"
      "0.2\ta\tlesopark\tN\t\t\t0.0\tSources=0.0,1.0&Type=Compounding\t\t{}\n\n";
  EXPECT_EQ(read(derinet + "1.0\ta\tpark\tN\t\t\t\t\t\t{}\n"),
            "word\tparents\nles\tles\nlesní\tles\nlesopark\tles park\npark\tpark\n");
  EXPECT_EQ(read("0.0\ta\tcitron\tN\t\t\t\t\t\t{}\n# A "
                 "comment\n0.1\ta\tcitrón\tN\t\t\t0.0\tType=Variant\t\t{}\n"
                 "1.0\ta\tvelkoměsto\tN\t\t\t\t\t\t{\"is_compound\": true}\n"),
            "word\tparents\ncitron\tcitron\n");
  EXPECT_THAT(ErrorOf(Gold::Read(TempFolder().Write("g", derinet))),
              HasSubstr("g:3: no lexeme has the ID '1.0'"));
  EXPECT_THAT(ErrorOf(Gold::Read(TempFolder().Write("g", "a\tb\tV:N\t-x\nc\td\n"))),
              HasSubstr("g:2: expected UniMorph's"));
}

TEST(WordList, TakesCountsOnEitherSideAndWithAnySeparator) {
  for (const char* text :
       {"a 900\nb c 100\n", "    900 a\n    100 b c", "a;900\r\nb c;100\r\n", "900\ta\n100\tb c\n",
        "Word,Count\na,900\nb c,100", "My list, 2024\na\t900\nb c\t100",
        "word\tfreq\na\t900\nb c\t100", "word 900\nb c 100"}) {
    const std::vector<LexiconItem> items = Must(ReadWordList(TempFolder().Write("w", text)));
    ASSERT_EQ(items.size(), 2) << text;
    EXPECT_EQ(items[1].folded, "b c");
    EXPECT_EQ(items[1].frequency, 8 * kZipfSteps);
  }
  EXPECT_EQ(Must(ReadWordList(TempFolder().Write("w", "a\nb 2\nc 1\n"))).size(), 3);
  EXPECT_EQ(Must(ReadWordList(TempFolder().Write("w", "a\nb\n1,2-diol\n")))[2].folded, "1,2-diol");
  EXPECT_EQ(Must(ReadWordList(TempFolder().Write("w", "a\tnoun\n")))[0].form.pos, kNoun);
}

}  // namespace
}  // namespace wordkin
