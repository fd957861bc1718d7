// Training on an invented language (tests/toy), and what becomes of its pack.
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "eval/score.h"
#include "hybrid/pack.h"
#include "tests/support.h"
#include "training/train.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

class Toy {
 public:
  Toy() {
    std::filesystem::copy(SourcePath("tests/toy"), folder_.path());
    std::mt19937 random(1);
    const auto syllable = [&] {
      return RandomWord(random, U"lmnpt", 1, 1) + RandomWord(random, U"aio", 1, 1);
    };
    std::string lexicon = "word\tlists\tlemma\n";
    for (const auto& [suffix, count] : {std::pair("", 300), std::pair("-dev", 50)}) {
      std::string retrieve = "word\tparents\n";
      std::string derive = "base\tslot\tword\n";
      for (int i = 0; i < count; ++i) {
        const std::string root =
            ToUtf8(syllable() + syllable() + syllable()) + (i % 2 == 0 ? "" : "n");
        const std::string agent = root + (i % 2 == 0 ? "ko" : "uk");
        const std::string first = ToUtf8(syllable() + syllable());
        absl::StrAppend(&lexicon, root, "\n", root, "ill\t0\t", root, "\n");
        absl::StrAppend(&derive, root, "\tAGENT\t", agent, "\n");
        absl::StrAppend(&retrieve, root, "\t", root, "\n", agent, "\t", root, "\n");
        absl::StrAppend(&retrieve, first, "s", root, "\t", first, " ", root, "\n");
      }
      folder_.Write(absl::StrCat("retrieve", suffix, ".tsv"), retrieve);
      folder_.Write(absl::StrCat("derive", suffix, ".tsv"), derive);
    }
    options = {path(), folder_.Write("lexicon.tsv", lexicon), path() / "checkpoints"};
  }

  const std::filesystem::path& path() const { return folder_.path(); }
  absl::Status Train() const { return TrainPack(Must(Manifest::Read(path())), options); }
  std::string Bytes() const {
    return Must(CompilePack(Must(Manifest::Read(path())), options.lexicon));
  }
  Engine Open() const { return Must(Engine::Open(folder_.Write("toy.pack", Bytes()))); }
  void Edit(std::string_view file, std::string_view from, std::string_view to) const {
    folder_.Write(file, absl::StrReplaceAll(ReadFile(path() / file), {{from, to}}));
  }

  TrainOptions options;

 private:
  TempFolder folder_;
};

TEST(Training, EverySystemLearnsBothTasks) {
  const Toy toy;
  ASSERT_EQ(toy.Train(), absl::OkStatus());
  EXPECT_THAT(ReadFile(toy.path() / "induced.rules"), HasSubstr("form STEM +uk"));
  const Engine engine = toy.Open();
  for (const char* file : {"retrieve-dev.tsv", "derive-dev.tsv"}) {
    const Gold gold = Must(Gold::Read(toy.path() / file));
    for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
      EXPECT_GT(Must(Score(engine, gold, {system})).exact.rate(), 0.95) << file << Index(system);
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
              HasSubstr("pack.toml:4:8: unknown setting 'fold'"));
}

}  // namespace
}  // namespace wordkin
