// Figures against counts by hand, the statistics against their theory, and the report.
#include <cmath>
#include <nlohmann/json.hpp>

#include "tests/cli_support.h"
#include "tests/toy.h"
#include "tools/eval/study.h"

namespace wordkin {
namespace {

using testing::AllOf;
using testing::DoubleNear;
using testing::HasSubstr;
using testing::Not;

std::vector<std::uint64_t> FamiliesOf(size_t size, size_t items) {
  std::vector<std::uint64_t> families;
  for (size_t item = 0; item < items; ++item) families.push_back(item / size);
  return families;
}

TEST(Bootstrap, IntervalsAreThoseOfTheFamiliesAndNotOfTheWords) {
  for (const size_t size : {1, 16}) {
    const Bootstrap bootstrap(FamiliesOf(size, 6400), 1);
    const auto [value, low, high] =
        Interval::Of(bootstrap.Sum([&](size_t i) { return i / size % 2; }) / 6400.0);
    EXPECT_EQ(value, 0.5);
    EXPECT_NEAR((high - low) / (2 * 1.96 * std::sqrt(0.25 * static_cast<double>(size) / 6400)), 1,
                0.1);
  }
}

TEST(Bootstrap, ThePairedTestIsTheSignTestWhereEachFamilyHasOneWord) {
  const auto nine_to_one = [](size_t i) { return i >= 10 ? 0 : (i == 0 ? -1 : 1); };
  EXPECT_NEAR(Bootstrap(FamiliesOf(1, 500), 1).PValue(nine_to_one), 22.0 / 1024, 0.005);
  EXPECT_EQ(Bootstrap(FamiliesOf(10, 500), 1).PValue(nine_to_one), 1);
  EXPECT_THAT(HolmAdjusted(std::vector{0.04, 0.01, 0.03}),
              testing::Pointwise(DoubleNear(1e-12), {0.06, 0.03, 0.06}));
}

class Lab : public Cli {
 protected:
  // Each row is a word, its right parents and a system's.
  TestResult Score(std::initializer_list<std::array<const char*, 3>> rows,
                   std::string_view training = "word\tparents\n") {
    std::string gold = "word\tparents\n";
    std::string theirs = "word\tparents\tconfidence\n";
    for (const auto& [word, right, found] : rows) {
      absl::StrAppend(&gold, word, "\t", right, "\n");
      absl::StrAppend(&theirs, word, "\t", found, "\t0.75\n");
    }
    test_ = {.gold = folder_.Write("gold.tsv", gold),
             .train = {folder_.Write("train.tsv", training)},
             .packs = OpenPack("en"),
             .systems = {folder_.Write("theirs.tsv", theirs)}};
    return Must(RunTest(test_, {}));
  }

  static double Value(const TestResult& result, std::string_view name,
                      std::string_view section = kMeasures) {
    const Figure* figure = FindFigure(result.systems[0].figures, section, name);
    return figure == nullptr ? NAN : figure->series[0];
  }

  TestPlan test_;
};

TEST_F(Lab, MeasuresAgreeWithACountByHand) {
  const TestResult result = Score({{"kindness", "kind", "kind"},
                                   {"unkindness", "unkind", "kind"},
                                   {"unkind", "kind", "kind"},
                                   {"carpet", "carpet", "car pet"},
                                   {"dog", "dog", "dog"},
                                   {"doghouse", "dog house", "Dog house"}});
  EXPECT_DOUBLE_EQ(Value(result, "accuracy"), 3.0 / 6);
  EXPECT_DOUBLE_EQ(Value(result, "caseless_accuracy"), 4.0 / 6);
  EXPECT_DOUBLE_EQ(Value(result, "family_accuracy"), 5.0 / 6);
  EXPECT_DOUBLE_EQ(Value(result, "edit_distance"), (2 + 1 + 1) / 6.0);
  EXPECT_DOUBLE_EQ(Value(result, "class_accuracy"), 5.0 / 6);
  EXPECT_DOUBLE_EQ(Value(result, "balanced_accuracy"), (1 + 1 + 0.5) / 3);
  EXPECT_DOUBLE_EQ(Value(result, "false_split_rate"), 0.5);
  EXPECT_DOUBLE_EQ(Value(result, "calibration_error"), 0.25);
  EXPECT_DOUBLE_EQ(Value(result, "unmotivated as compound", "confusion"), 0.5);
  EXPECT_DOUBLE_EQ(Value(result, "up to 6 letters", "accuracy by length"), 2.0 / 3);
  EXPECT_DOUBLE_EQ(Value(result, "regular", "accuracy by regularity"), 0.5);
  EXPECT_EQ(result.test_set.bootstrap.families(), 4);
}

TEST_F(Lab, AnAffixHasPrecisionAndRecall) {
  const TestResult result = Score({{"aaness", "aa", "aa"},
                                   {"bbness", "bb", "bb"},
                                   {"ccness", "cc", "cc"},
                                   {"ddness", "dd", "ddness"},
                                   {"eeness", "ee", "eene"},
                                   {"harness", "harness", "har"}});
  EXPECT_DOUBLE_EQ(Value(result, "-ness", "F1 by affix"), 2 * 0.75 * 0.6 / (0.75 + 0.6));
}

TEST_F(Lab, ErrorsAreSortedByType) {
  for (const auto& [row, type] : std::vector<std::pair<std::array<const char*, 3>, const char*>>{
           {{"carpet", "carpet", "car pet"}, "false morphemehood"},
           {{"unkindness", "unkind", "kind"}, "overretrieval"},
           {{"toothless", "tooth", "teeth"}, "inflectional confusion"},
           {{"handsaw", "hand saw", "hands aw"}, "missplitting"},
           {{"happiness", "happy", "happiy"}, "morphophonemic ambiguity"},
           {{"happiness", "happy", "hqzxwvk"}, "hallucination"},
           {{"happiness", "happy", "happiness"}, "left whole"},
           {{"happiness", "happy", "Happy"}, "letter case"},
           {{"runner", "run", "rune"}, "cannot tell"}}) {
    EXPECT_EQ(Value(Score({row}, "word\tparents\nunkind\tkind\n"), type, "errors"), 1) << type;
  }
}

TEST_F(Lab, OverlapIsFoundInEitherTask) {
  const Overlap overlap =
      *Score({{"baker", "bake", "x"}, {"bakery", "baker", "x"}, {"dog", "dog", "x"}},
             "base\tslot\tword\nbake\tAGENT\tbaker\n")
           .test_set.overlap;
  EXPECT_THAT((std::vector{overlap.inputs.hits, overlap.answers.hits, overlap.families.hits}),
              testing::ElementsAre(0, 1, 2));
  EXPECT_EQ(Shell("wordkin eval --lang en gold.tsv --train gold.tsv"), 0);
  EXPECT_THAT(err_, HasSubstr("of 3 inputs, 3 are in it"));
}

TEST_F(Lab, SplitsShareNoFamilyAcrossFilesAndLoseNoRow) {
  const Toy toy;
  ASSERT_EQ(
      Shell(absl::StrCat(
          "cp '", toy.path().string(),
          "'/{retrieve,derive}.tsv . && wordkin split retrieve.tsv derive.tsv -o s &&"
          "cmp <(sort -u retrieve.tsv) <(sort -u s/retrieve-*) && wordkin eval --lang en --format "
          "json s/retrieve-test.tsv "
          "--train s/retrieve-train.tsv --train s/derive-train.tsv --train s/derive-dev.tsv >e")),
      0)
      << err_;
  const auto summary = nlohmann::json::parse(ReadFile(folder_.path() / "e"));
  EXPECT_EQ(summary["overlap"]["same_family"], 0);
  EXPECT_NEAR(summary["inputs"].get<double>(), 0.2 * 900, 20);
  EXPECT_EQ(Shell("wordkin split retrieve.tsv derive.tsv -o s"), 1);
  EXPECT_EQ(Shell("wordkin split retrieve.tsv -o a && wordkin split retrieve.tsv -o b --seed 2 && "
                  "! cmp -s a/test.tsv b/test.tsv"),
            0);
}

TEST_F(Lab, TheReportKeepsUsersTextText) {
  Score({{"</script><b>x", "=1+1", "a&b"}, {"kindness", "kind", "kind"}});
  folder_.Write("study.toml",
                "title = '<i>'\n[[test]]\nname = '=A_1%'\nlanguage = 'en'\ngold = 'gold.tsv'\n"
                "systems = ['hybrid', '<u>=theirs.tsv', '<u>=gold.tsv']");
  ASSERT_EQ(Shell("wordkin eval study.toml --report r"), 0) << err_;
  const auto read = [&](const char* name) { return ReadFile(folder_.path() / "r" / name); };
  EXPECT_THAT(read("report.html"),
              AllOf(HasSubstr("&lt;u&gt;"), Not(HasSubstr("<u>")), Not(HasSubstr("<i>")),
                    Not(HasSubstr("<b>")), Not(HasSubstr("http"))));
  EXPECT_THAT(read("tables.tsv"), HasSubstr("\t=A_1%\t<u>\t75\t50\t100\n"));
  EXPECT_THAT(read("tables.tex"), HasSubstr("=A\\_1\\% & "));
  const auto test = nlohmann::json::parse(read("report.json"))["tests"][0];
  EXPECT_EQ(
      test["files"][0]["xxh3"],
      absl::StrCat(absl::Hex(Checksum(ReadFile(folder_.path() / "gold.tsv")), absl::kZeroPad16)));
  EXPECT_EQ(test["systems"][1]["runs"], nlohmann::json({0.5, 1.0}));
  folder_.Write("study.toml", "[[test]]\nsytems = []");
  EXPECT_EQ(Shell("wordkin eval study.toml"), 1);
  EXPECT_THAT(err_,
              HasSubstr("study.toml:2:10: unknown setting 'sytems'; did you mean 'systems'?"));
}

TEST_F(Lab, CurvesAndAblationsAreTrainedOnceAndLeaveThePackAlone) {
  const Toy toy;
  toy.Edit("pack.toml", "= 30", "= 2");
  toy.Edit("pack.toml", "\"retrieve.tsv\" = 1", "");
  const std::string command = absl::StrCat(
      "wordkin eval --pack '", toy.path().string(), "' '", (toy.path() / "derive-dev.tsv").string(),
      "' --curve 2,60 --baseline frequent --ablations --report r >/dev/null && cat r/report.json");
  ASSERT_EQ(Shell(command), 0) << err_;
  const auto test = nlohmann::json::parse(out_)["tests"][0];
  EXPECT_EQ(test["curve"].size(), 3 * 4);
  EXPECT_EQ(test["curve"][4]["examples"], 60);
  std::map<std::string, double> accuracies;
  for (const auto& system : test["ablations"]) accuracies[system["name"]] = system["runs"][0];
  EXPECT_EQ(accuracies.size(), 5);
  EXPECT_GT(accuracies["whole"], 0.95);
  EXPECT_LT(accuracies["no induced rules"], 0.9);
  EXPECT_FALSE(std::filesystem::exists(toy.path() / "network.safetensors"));
  EXPECT_EQ(Shell("touch mark; " + command + " && ! find r/trained -newer mark | grep ."), 0);
}

}  // namespace
}  // namespace wordkin
