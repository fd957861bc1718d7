#include "tests/cli_support.h"
#include "tests/toy.h"
#include "text/edits.h"
#include "tools/eval/baselines/predictions.h"
#include "tools/gold/judgement.h"

#include "tools/eval/baselines/baseline.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

std::vector<TextPair> PairsOf(const Toy& toy, const char* file) {
  std::vector<TextPair> pairs;
  AddPairs(Must(Gold::Read(toy.path() / file)), "toy", pairs);
  return pairs;
}

Polyglot With(const std::filesystem::path& system) {
  Polyglot polyglot({{"toy", Must(Engine::Open(SourcePath("tests/packs/version-3/toy.pack")))}});
  polyglot.Substitute(Must(OpenExternalSystem(system)));
  return polyglot;
}

Polyglot Trained(const Toy& toy, const char* file, const BaselineOptions& options) {
  EXPECT_EQ(WriteFile(toy.path() / "model", Must(TrainBaseline(PairsOf(toy, file), options))),
            absl::OkStatus());
  return With(toy.path() / "model");
}

double Accuracy(const Polyglot& system, const std::filesystem::path& gold) {
  return CountRight(Must(Judge(system, Must(Gold::Read(gold)), {}))).rate();
}

TEST(Edits, AreAsFewAsARecursiveSearchFindsAndSpellTheTarget) {
  const auto slow = [](const auto& self, LettersView a, LettersView b) -> size_t {
    if (a.empty() || b.empty()) return a.size() + b.size();
    return std::min({self(self, a.substr(1), b.substr(1)) + (a[0] == b[0] ? 0 : 1),
                     self(self, a.substr(1), b) + 1, self(self, a, b.substr(1)) + 1});
  };
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    const Letters a = RandomWord(random, U"abc", 0, 5);
    const Letters b = RandomWord(random, U"abc", 0, 5);
    EXPECT_EQ(EditDistance(a, b), slow(slow, a, b));
    Letters written;
    for (size_t at = 0; const auto [kind, letter] : LetterEdits(a, b)) {
      if (kind != LetterEdit::kDelete) written += kind == LetterEdit::kCopy ? a.at(at) : letter;
      at += kind == LetterEdit::kInsert ? 0 : 1;
    }
    EXPECT_EQ(written, b);
  }
}

TEST(Baselines, TheMostFrequentChangeIsRightForHalfAndThePerceptronForAll) {
  const Toy toy;
  EXPECT_EQ(
      Accuracy(Trained(toy, "derive.tsv", {Baseline::kFrequent}), toy.path() / "derive-dev.tsv"),
      0.5);
  EXPECT_EQ(
      Accuracy(Trained(toy, "derive.tsv", {Baseline::kPerceptron}), toy.path() / "derive-dev.tsv"),
      1);
}

TEST(Baselines, TheGruLearnsToDeriveAndRanksItsGuesses) {
  const Toy toy;
  const Polyglot gru = Trained(toy, "derive.tsv",
                               {.kind = Baseline::kGru, .hidden = 32, .training = {.epochs = 25}});
  EXPECT_GT(Accuracy(gru, toy.path() / "derive-dev.tsv"), 0.8);
  const Cell cells[] = {{"pilota", "agent"}, {"", "AGENT"}, {"pilota", "OTHER"}, {"łódź", "AGENT"}};
  const std::vector<Answers> answers = gru.Run(Task::kDerive, cells, {.top = 3}).answers;
  EXPECT_EQ(Must(answers[0]).size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(*answers[0], std::greater(), &Answer::confidence));
  EXPECT_THAT(Must(answers[1]), testing::IsEmpty());
  EXPECT_THAT(ErrorOf(answers[2]), HasSubstr("has not learned 'toy OTHER', only toy AGENT"));
  EXPECT_TRUE(answers[3].ok());
}

TEST(Baselines, ParentLearnsParentsAndClasses) {
  const Toy toy;
  const Polyglot parent = Trained(
      toy, "retrieve.tsv",
      {.kind = Baseline::kParent, .hidden = 64, .subwords = 20, .training = {.epochs = 70}});
  const Gold dev = Must(Gold::Read(toy.path() / "retrieve-dev.tsv"));
  const std::vector<Judgement> judgements = Must(Judge(parent, dev, {}));
  EXPECT_GT(CountRight(judgements).rate(), 0.5);
  Tally classes;
  for (size_t i = 0; i < judgements.size(); ++i)
    classes.Add(judgements[i].answer.word_class == dev.items[i].classes[0]);
  EXPECT_GT(classes.rate(), 0.95);
}

TEST(Baselines, ASeedGivesTheSameFileAndDamageIsNamed) {
  const Toy toy;
  const auto train = [&](std::uint64_t seed) {
    return Must(TrainBaseline(
        PairsOf(toy, "derive-dev.tsv"),
        {.kind = Baseline::kParent, .hidden = 8, .training = {.epochs = 1, .seed = seed}}));
  };
  EXPECT_TRUE(train(1) == train(1));
  EXPECT_FALSE(train(1) == train(2));
  EXPECT_THAT(ErrorOf(OpenExternalSystem(TempFolder().Write("m", train(1).substr(0, 999)))),
              HasSubstr("m: the baseline is damaged"));
}

// They stand for the files that users have stored, and must never be rebuilt.
TEST(Baselines, FilesOfVersion1StillOpen) {
  for (const std::string_view kind : kBaselineNames) {
    const Cell cell{"pilota", "AGENT"};
    const Polyglot system =
        With(SourcePath("tests/baselines/version-1") / absl::StrCat(kind, ".model"));
    EXPECT_EQ(Must(system.Run(Task::kDerive, {&cell, 1}, {}).answers[0])[0].word, "pilotako")
        << kind;
  }
}

TEST_F(Cli, ABaselineNeedsNoPackOfItsLanguage) {
  EXPECT_EQ(Shell(absl::StrCat("wordkin derive --lang toy --slot AGENT tala --system '",
                               SourcePath("tests/baselines/version-1/frequent.model").string(),
                               "' | cut -f3")),
            0)
      << err_;
  EXPECT_EQ(out_, "talako\n");
}

TEST(Predictions, RowsRankInTheirOrderAndAMissingWordIsWrong) {
  const TempFolder folder;
  const Gold gold =
      Must(Gold::Read(folder.Write("gold", "word\tparents\nab\ta b\ncd\tc\nef\te\n")));
  for (const char* text : {"Word;Parents\r\nab;a  b\r\ncd;d\r\ncd;c\r\nef;\r\n",
                           "id\tlemma\tPaReNT_retrieval_best\n1\tab\ta b\n2\tcd\td\n2\tcd\tc"}) {
    const std::vector<Judgement> judgements =
        Must(Judge(With(folder.Write("theirs", text)), gold, {}));
    EXPECT_THAT((std::vector{judgements[0].rank, judgements[1].rank, judgements[2].rank}),
                testing::ElementsAre(0, 1, kBest));
  }
  EXPECT_THAT(ErrorOf(Judge(With(folder.Write("theirs", "word\tparents\nx\ty\n")), gold, {})),
              HasSubstr("theirs has no answer for this, nor for any other input"));
}

}  // namespace
}  // namespace wordkin
