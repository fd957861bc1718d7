#include "tests/toy.h"
#include "tools/gold/judgement.h"
#include "tools/workbench/weigh.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

TEST(Training, EverySystemLearnsBothTasks) {
  const Toy toy;
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  EXPECT_THAT(ReadFile(toy.path() / "induced.rules"), HasSubstr("form STEM +uk"));
  const Engine engine = toy.Open();
  for (const char* file : {"retrieve-dev.tsv", "derive-dev.tsv"}) {
    const Gold gold = Must(Gold::Read(toy.path() / file));
    for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
      EXPECT_GT(CountRight(Must(Judge(engine, gold, {system}))).rate(), 0.95)
          << file << Index(system);
    }
  }
}

TEST(Training, TheLemmatizerLearnsTheLexiconsEndings) {
  const Toy toy;
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  EXPECT_EQ(Must(toy.Open().Lemmatize("sukasunill")), "sukasun");
  EXPECT_EQ(Must(toy.Open().Lemmatize("sukasun")), "sukasun");
}

TEST(Training, AnExceptionOrANewSlotActsWithoutRetraining) {
  const Toy toy;
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  const Engine trained = toy.Open();
  const Answers before = trained.Derive({"pilotan", "AGENT"});
  toy.Edit("toy.rules", "slots AGENT",
           "slots SMALL AGENT\nrule li: any -> any, SMALL\nform STEM +li");
  toy.Edit("toy.rules", "  yes tala -> talako", "  except pilota -> sumu");
  const Engine engine = toy.Open();
  EXPECT_EQ(Must(engine.Derive({"pilota", "AGENT"}))[0].word, "sumu");
  EXPECT_EQ(Must(engine.Retrieve("sumu"))[0].parents[0].word, "pilota");
  EXPECT_TRUE(engine.Derive({"pilotan", "AGENT"}) == before);
  EXPECT_EQ(Must(before)[0].word, "pilotanuk");
  EXPECT_EQ(Must(engine.Derive({"pilota", "SMALL"}))[0].word, "pilotali");
}

TEST(Training, WeighingJudgesNoWordByWhatItsOwnFamilyTaught) {
  const Toy toy;
  // One family, and the only one with this suffix.
  constexpr int kMembers = 12;
  std::string rows = "word\tparents\n";
  std::string word = "kuku";
  for (int i = 0; i < kMembers; ++i, word += "mu") absl::StrAppend(&rows, word, "mu\t", word, "\n");
  toy.Edit("retrieve.tsv", "word\tparents\n", rows);
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  const Gold gold = Must(Gold::Read(toy.path() / "retrieve.tsv"));
  const Tally in_fold = CountRight(Must(Judge(toy.Open(), gold, {System::kFst})));
  const Project project = Must(Project::Open({.paths = {toy.path()}, .data = toy.path()}));
  const Tally weighed = Must(Weigh(project, {&gold, 1})).before;
  EXPECT_EQ(weighed.count, in_fold.count);
  EXPECT_LE(weighed.hits, in_fold.hits - kMembers / 2);
  EXPECT_GT(weighed.rate(), 0.9);
}

TEST(Training, AStoppedRunResumesToTheSameBytesAndASeedChangesThem) {
  Toy toy;
  toy.Edit("pack.toml", "= 30", "= 3");
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  const std::string unbroken = toy.Bytes();

  toy.options.checkpoints = toy.path() / "other";
  toy.options.threads = 1;
  toy.options.progress = [](std::string_view line) {
    if (line.starts_with("network: epoch 2")) throw std::runtime_error("stopped");
  };
  EXPECT_THROW(toy.Train().IgnoreError(), std::runtime_error);
  std::vector<std::string> lines;
  toy.options.progress = [&](std::string_view line) { lines.emplace_back(line); };
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  EXPECT_THAT(lines.at(0), testing::StartsWith("network: epoch 3 of 3"));
  EXPECT_TRUE(toy.Bytes() == unbroken);

  toy.options.seed = 2;
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  EXPECT_FALSE(toy.Bytes() == unbroken);
}

TEST(Training, MistakesInTheManifestOrDataHaveAPlace) {
  const Toy toy;
  toy.Edit("derive.tsv", "\tAGENT\t", "\tAGNET\t");
  EXPECT_THAT(toy.Train().message(), HasSubstr("derive.tsv:2: unknown slot 'AGNET'"));
  toy.Edit("pack.toml", "folds", "fold");
  EXPECT_THAT(ErrorOf(Manifest::Read(toy.path())),
              HasSubstr("pack.toml:5:8: unknown setting 'fold'; did you mean 'folds'?"));
}

TEST(Training, DerivationsAloneDoNotTeachItToSplitEverything) {
  const Toy toy;
  std::string rows;
  const Gold pairs = Must(Gold::Read(toy.path() / "derive.tsv"));
  for (const GoldItem& item : pairs.items) {
    absl::StrAppend(&rows, item.input, "\t", item.answers[0], "\tV:N\t-x\n");
  }
  ASSERT_EQ(WriteFile(toy.path() / "retrieve.tsv", rows), absl::OkStatus());
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  const Gold dev = Must(Gold::Read(toy.path() / "derive-dev.tsv"));
  const Engine engine = toy.Open();
  Tally whole;
  for (const GoldItem& item : dev.items) {
    whole.Add(Parents(engine, item.input) == item.input);
    EXPECT_EQ(Parents(engine, item.answers[0]), item.input);
  }
  EXPECT_GT(whole.rate(), 0.9);
}

TEST(Training, ItOverwritesNoFileThatItDidNotWrite) {
  const Toy toy;
  toy.Edit("pack.toml", "induced.rules", "lexicon.tsv");
  const std::string words = ReadFile(toy.path() / "lexicon.tsv");
  EXPECT_THAT(toy.Train().message(), HasSubstr("lexicon.tsv: this would be overwritten"));
  EXPECT_EQ(ReadFile(toy.path() / "lexicon.tsv"), words);
}

}  // namespace
}  // namespace wordkin
