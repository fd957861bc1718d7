// The shipped packs against the gold data in ../shared/data. Only dev files steer these tests.
#include <set>

#include "eval/score.h"
#include "tests/support.h"

namespace wordkin {
namespace {

struct DevFile {
  std::string language;
  std::string folder;
  double least_accuracy = 0;  // A little under today's figure, to catch a regression.
};

class GoldData : public testing::TestWithParam<DevFile> {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(Folder())) GTEST_SKIP() << "../shared/data is not there";
  }

  static std::filesystem::path Folder() { return SourcePath("../shared/data") / GetParam().folder; }
  static Gold Dev() { return Must(Gold::Read(Folder() / "dev.tsv")); }
  static Engine Open(const EngineOptions& options = {}) {
    return Must(Engine::Open(PackPath(GetParam().language), options));
  }
};

INSTANTIATE_TEST_SUITE_P(, GoldData,
                         testing::Values(DevFile{"de", "retrieve/de", 0.9},
                                         DevFile{"de", "derive/de", 0.95},
                                         DevFile{"en", "retrieve/en", 0.9},
                                         DevFile{"en", "derive-en", 0.9}),
                         [](const auto& file) {
                           std::string name = file.param.folder;
                           std::ranges::replace_if(name, [](char c) { return c < 'a'; }, '_');
                           return name;
                         });

TEST_P(GoldData, HybridIsAccurateCalibratedAndBetterThanEitherHalf) {
  const Gold gold = Dev();
  const Engine engine = Open();
  const Scores hybrid = Must(Score(engine, gold, System::kHybrid));
  EXPECT_GE(hybrid.exact.rate(), GetParam().least_accuracy);
  EXPECT_LE(CalibrationError(hybrid.outcomes), 0.03);
  EXPECT_GT(hybrid.exact.hits, Must(Score(engine, gold, System::kFst)).exact.hits);
  EXPECT_GT(hybrid.exact.hits, Must(Score(engine, gold, System::kNeural)).exact.hits);
}

TEST_P(GoldData, Int8PicksTheSameAnswerAsLibTorch) {
  const Gold gold = Dev();
  for (const System system : {System::kHybrid, System::kNeural}) {
    const std::vector<Answers> fast = Predict(Open(), gold, {system});
    const std::vector<Answers> slow =
        Predict(Open({.backend = EngineOptions::Backend::kTorch}), gold, {system});
    Tally same;
    for (size_t i = 0; i < fast.size(); ++i) {
      same.Add(AnswerText(gold.task, Must(fast[i])[0]) == AnswerText(gold.task, Must(slow[i])[0]));
    }
    std::cout << kSystemNames[Index(system)] << ": " << same.hits << " of " << same.count << "\n";
    EXPECT_GE(same.rate(), 0.995);
  }
}

TEST_P(GoldData, NoHeldOutWordStandsInTheGrammar) {
  std::set<std::string> held_out;
  for (const auto& file : std::filesystem::directory_iterator(Folder())) {
    if (file.path().stem().string().ends_with("train")) continue;
    const Gold gold = Must(Gold::Read(file));
    for (const GoldItem& item : gold.items) {
      if (gold.task == Task::kRetrieve) held_out.insert(item.input);
      if (gold.task == Task::kDerive) held_out.insert(item.answers.begin(), item.answers.end());
    }
  }
  const std::string language = GetParam().language;
  const std::filesystem::path grammar = SourcePath("grammars") / language / (language + ".rules");
  for (const Rule& rule : Must(ReadGrammar({&grammar, 1})).rules) {
    for (const std::vector<Pair>* pairs : {&rule.exceptions, &rule.examples}) {
      for (const Pair& pair : *pairs) {
        EXPECT_FALSE(held_out.contains(ToUtf8(pair.word.letters))) << ToUtf8(pair.word.letters);
      }
    }
  }
}

}  // namespace
}  // namespace wordkin
