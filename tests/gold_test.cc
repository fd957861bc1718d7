// The shipped packs against the gold data in ../shared/data. Only dev files steer these tests.
#include <map>
#include <set>

#include "absl/strings/str_split.h"
#include "tests/support.h"
#include "text/table.h"
#include "tools/eval/figures.h"

namespace wordkin {
namespace {

// The examples and exceptions of the language's grammar, and our samples.
std::set<std::string> OwnWords(const std::string& language) {
  std::set<std::string> words;
  const std::filesystem::path grammar = SourcePath("grammars") / language / (language + ".rules");
  for (const Rule& rule : Must(ParseGrammar(std::vector{Must(Source::Read(grammar))})).rules) {
    for (const std::vector<Pair>* pairs : {&rule.exceptions, &rule.examples}) {
      for (const Pair& pair : *pairs) words.insert(ToUtf8(pair.word.letters));
    }
  }
  for (const auto& file : std::filesystem::directory_iterator(SourcePath("data/samples"))) {
    const std::string name = file.path().stem();
    if (!name.starts_with(language) && (name != "names" || language == "de")) continue;
    for (const GoldItem& item : Must(Gold::Read(file)).items) words.insert(item.input);
  }
  return words;
}

Options Alone(System system) { return {.system = system, .core = false}; }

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
    return OpenPack(GetParam().language, options);
  }
};

INSTANTIATE_TEST_SUITE_P(
    , GoldData,
    testing::Values(DevFile{"cs", "retrieve/cs", 0.82}, DevFile{"cs", "derive/cs", 0.92},
                    DevFile{"de", "retrieve/de", 0.9}, DevFile{"de", "derive/de", 0.95},
                    DevFile{"en", "retrieve/en", 0.9}, DevFile{"en", "derive-en", 0.9},
                    DevFile{"es", "retrieve/es", 0.85}, DevFile{"es", "derive/es", 0.91},
                    DevFile{"fr", "retrieve/fr", 0.84}, DevFile{"fr", "derive/fr", 0.91},
                    DevFile{"nl", "retrieve/nl", 0.975}, DevFile{"nl", "derive/nl", 0.97},
                    DevFile{"ru", "retrieve/ru", 0.87}, DevFile{"ru", "derive/ru", 0.95}),
    [](const auto& file) {
      std::string name = file.param.folder;
      std::ranges::replace_if(name, [](char c) { return c < 'a'; }, '_');
      return name;
    });

TEST_P(GoldData, HybridIsAccurateCalibratedAndBehindNeitherHalf) {
  const Gold gold = Dev();
  const Engine engine = Open();
  const std::vector<Judgement> judgements = Must(Judge(engine, gold, Alone(System::kHybrid)));
  const Tally hybrid = CountRight(judgements);
  EXPECT_GE(hybrid.rate(), GetParam().least_accuracy);
  const Figures figures =
      Measure(Must(TestSet::Create(gold, {}, engine, /*oracle=*/false, /*seed=*/1)), judgements);
  EXPECT_LE(FindFigure(figures, kMeasures, "calibration_error")->series[0], 0.03);
  // In derivation the lexicon decides most cases, and the two differ by a few inputs either way.
  const double margin = gold.task == Task::kDerive ? 0.005 : 0;
  EXPECT_GT(hybrid.rate() + margin,
            CountRight(Must(Judge(engine, gold, Alone(System::kFst)))).rate());
  EXPECT_GT(hybrid.hits, CountRight(Must(Judge(engine, gold, {System::kNeural}))).hits);
}

// Every word goes to the network.
Options Thorough(System system) {
  Options options = Alone(system);
  options.narrow = false;
  return options;
}

TEST_P(GoldData, Int8PicksTheSameAnswerAsLibTorch) {
  const Gold gold = Dev();
  for (const System system : {System::kHybrid, System::kNeural}) {
    const std::vector<Answers> fast = Predict(Open(), gold, Thorough(system)).answers;
    const std::vector<Answers> slow =
        Predict(Open({.backend = EngineOptions::Backend::kTorch}), gold, Thorough(system)).answers;
    Tally same;
    for (size_t i = 0; i < fast.size(); ++i) {
      same.Add(AnswerText(gold.task, Must(fast[i])[0]) == AnswerText(gold.task, Must(slow[i])[0]));
    }
    std::cout << kSystemNames[Index(system)] << ": " << same.hits << " of " << same.count << "\n";
    EXPECT_GE(same.rate(), system == System::kNeural ? 0.985 : 0.995);
  }
}

// The path of a GPU, on LibTorch's CPU device.
TEST_P(GoldData, LargeBatchesInHalfPrecisionChangeNoAnswer) {
  Gold gold = Dev();
  gold.items.resize(std::min<size_t>(gold.items.size(), 300));
  const Engine half = Open({.backend = EngineOptions::Backend::kHalf, .device = Device::kCpu});
  for (const System system : {System::kHybrid, System::kNeural}) {
    const std::vector<Answers> expected = Predict(Open(), gold, Thorough(system)).answers;
    const std::vector<Answers> found = Predict(half, gold, Thorough(system)).answers;
    size_t rounded_otherwise = 0;
    for (size_t i = 0; i < found.size(); ++i) {
      const Answer answer = Must(found[i])[0], reference = Must(expected[i])[0];
      EXPECT_EQ(AnswerText(gold.task, answer), AnswerText(gold.task, reference));
      rounded_otherwise += answer.confidence != reference.confidence ? 1 : 0;
    }
    EXPECT_GT(rounded_otherwise, found.size() / 4) << "the int8 kernels did all the work";
  }
}

TEST_P(GoldData, NoHeldOutWordStandsInTheGrammarOrInOurSamples) {
  std::set<std::string> held_out;
  for (const auto& file : std::filesystem::directory_iterator(Folder())) {
    if (file.path().stem().string().ends_with("train")) continue;
    const Gold gold = Must(Gold::Read(file));
    for (const GoldItem& item : gold.items) {
      if (gold.task == Task::kRetrieve) held_out.insert(item.input);
      if (gold.task == Task::kDerive) held_out.insert(item.answers.begin(), item.answers.end());
    }
  }
  for (const std::string& word : OwnWords(GetParam().language))
    EXPECT_FALSE(held_out.contains(word)) << word;
}

TEST(SampleCases, EachGetsItsParentsAndNoneStandsInAGrammarOrInOurSamples) {
  const std::filesystem::path path = SourcePath("../shared/cases/retrieve.tsv");
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "../shared/cases is not there";
  constexpr Column kColumns[] = {{"lang"}, {"word"}, {"parents"}};
  std::map<std::string, std::set<std::string>, std::less<>> own;
  for (const char* language : kLanguages) own[language] = OwnWords(language);
  const auto check = [&](const Row& row) {
    const std::vector<std::string> right = absl::StrSplit(row[2], '|');
    for (const bool core : {false, true}) {
      // This case takes a bound stem for a parent, which the conventions of the core forbid.
      if (core && row[1] == "bruidegom") continue;
      const Answer answer = Must(OpenPack(row[0]).Retrieve(row[1], {.core = core}))[0];
      EXPECT_THAT(right, testing::Contains(AnswerText(Task::kRetrieve, answer))) << row[1];
    }
    EXPECT_FALSE(own.find(row[0])->second.contains(std::string(row[1]))) << row[1];
    return absl::OkStatus();
  };
  const std::string text = ReadFile(path);
  EXPECT_EQ(ReadTable("cases", Header::Find(text, kColumns).value(), kColumns, check),
            absl::OkStatus());
}

}  // namespace
}  // namespace wordkin
