// Traces, and what `explain` makes of them.
#include <nlohmann/json.hpp>

#include "tests/cli_support.h"
#include "tools/workbench/explain.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

constexpr std::string_view kRules = R"(letters a b c d e f g h i j k l m n o p q r s t u v w x y z
slots AGENT
class Vowel = a e i o u
spelling silent-e: e -> 0 / _ + Vowel
spelling double: n -> nn / Vowel _ + Vowel
rule er: verb -> noun, AGENT
  form STEM +er
  spell maybe double, silent-e
  except steal -> thief, cook
rule r: verb -> noun, weight 2
  form STEM e +r
rule ung: verb -> noun
  form STEM -en +ung
rule compound: any & any -> any, weight 3
  form STEM +s? & STEM
)";

class Explain : public Cli {
 protected:
  std::string Run(std::string_view arguments) {
    folder_.Write("g.rules", kRules);
    folder_.Write("words.txt", "bake\nrun\nsteal\nbild\nsee\nbak\ncook\n");
    folder_.Write("pack.toml",
                  "language='x'\ngrammar='g.rules'\ninduced='i.rules'\nlexicon='words.txt'");
    EXPECT_EQ(Shell(absl::StrCat("wordkin explain --pack . ", arguments)), 0) << err_;
    return out_;
  }
};

// The tracer runs a rule's parts one by one, so it is an oracle for their compiled union.
TEST(Tracer, AgreesWithTheCompiledGrammar) {
  const TestGrammar compiled = Must(TestGrammar::Compile(kRules));
  Tracer tracer = Must(Tracer::Create(compiled.syntax));
  std::mt19937 random(1);
  Lattice lattice;
  for (int round = 0; round < 300; ++round) {
    const Letters base = round == 0 ? U"steal" : RandomWord(random, U"aenbł", 1, 6);
    std::set<Letters> traced;
    for (const Trace& trace : tracer.Apply(0, {&base, 1})) traced.insert(trace.word());
    ASSERT_EQ(lattice.Derive(compiled.grammar, {}, base, 0), absl::OkStatus());
    std::set<Letters> found;
    for (const Lattice::Path& path : lattice.paths())
      found.emplace(lattice.Spelling(path.slots[0]));
    EXPECT_EQ(traced, found) << ToUtf8(base);
  }
}

TEST_F(Explain, ShowsEachPathToAnAnswerWithItsSteps) {
  EXPECT_THAT(Run("baker"), HasSubstr(R"(
   lexicon  bake: listed
   rule     er (g.rules:6), weight 1
     form STEM +er (g.rules:7): bake+er
     spelling double (g.rules:5): no change
     spelling silent-e (g.rules:4): bak+er
   rule     r (g.rules:10), weight 2
     form STEM e +r (g.rules:11): bake+r
)"));
}

TEST_F(Explain, SaysWhereTheClosestRuleStopped) {
  EXPECT_THAT(
      Run("bildung --expect bild"),
      HasSubstr("'ung' (g.rules:12)\n   - its form stops at `-en`, which does not fit 'bild'"));
  EXPECT_THAT(Run("--slot AGENT see --expect seeer"),
              HasSubstr("until the spelling 'silent-e' (g.rules:4) makes it seer"));
  EXPECT_THAT(Run("--slot AGENT steal --expect stealer"),
              HasSubstr("its exception at g.rules:9 makes thief"));
  EXPECT_THAT(Run("--slot AGENT cook --expect cooker"),
              HasSubstr("its exception at g.rules:9 leaves a gap"));
  EXPECT_THAT(Run("--slot AGENT bake --expect bakor"),
              HasSubstr("it makes baker, which parts from bakor after 'bak'"));
}

TEST_F(Explain, SaysWhatOutrankedAnAnswerOrWhyItWasDropped) {
  EXPECT_THAT(Run("runner --expect runn"),
              HasSubstr("behind run (derivative).\n   - 'runn' is not in the word list"));
  EXPECT_THAT(Run("runner --expect run"), HasSubstr("Expected run: it ranks first."));
  EXPECT_THAT(Run("runner --expect 'ru nner'"),
              HasSubstr("dropped before ranking.\n   - 'ru' is not in the word list"));
}

TEST(Explainer, RanksAsTheEngineAnswersAndGivesEveryScore) {
  const Engine engine = OpenWithKnown("de", "Goldberg\tGold Berg\nMusikerleben\t!Musik Erleben\n");
  Explainer explainer = Must(Explainer::Create(engine));
  for (const char* word :
       {"Handschuh", "Vogelhäuser", "Kartoffel", "Goldberg", "Musikerleben", "STRASSENBAHN"}) {
    for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
      const Answer best = Must(engine.Retrieve(word, {system}))[0];
      EXPECT_EQ(Must(explainer.Explain({word}, {system}))["candidates"][0]["answer"],
                AnswerText(Task::kRetrieve, best));
    }
  }
  const Json first = Must(explainer.Explain({"Bäumchen"}, {}))["candidates"][0];
  EXPECT_THAT(first["paths"][0]["place"].get<std::string>(), testing::StartsWith("de.rules:"));
  EXPECT_GT(first["by_rules"], 0.5);
  EXPECT_LE(first["by_network"], 0);
  EXPECT_GT(first["lexicon"][0]["zipf"], 3);
}

TEST(Explainer, ExplainsAnOldPackWithoutPlaces) {
  const Engine engine = Must(Engine::Open(SourcePath("tests/packs/version-1/toy.pack")));
  EXPECT_THAT(
      ExplanationText(Must(Must(Explainer::Create(engine)).Explain({"pilotako"}, {}, "xyz"))),
      testing::AllOf(HasSubstr("rule     ko, weight 1"), HasSubstr("compile the pack again")));
}

}  // namespace
}  // namespace wordkin
