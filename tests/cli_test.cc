// The program, as a shell calls it.
#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;

TEST_F(Cli, PrintsFiveColumnsForEachWord) {
  EXPECT_EQ(Shell("wordkin retrieve --lang de --header Handschuh Kartoffel"), 0);
  EXPECT_THAT(out_, MatchesRegex("word\tparents\tclass\trule\tconfidence\n"
                                 "Handschuh\tHand Schuh\tcompound\tcompound\t[01]\\.[0-9]{3}\n"
                                 "Kartoffel\tKartoffel\tunmotivated\tnone\t[01]\\.[0-9]{3}\n"));
  EXPECT_EQ(err_, "");
}

TEST_F(Cli, DerivesFromArgumentsAndLinesAlike) {
  EXPECT_EQ(Shell("wordkin derive --lang en --slot RESULT corrode; wordkin derive --lang en",
                  "corrode\tRESULT\n"),
            0);
  EXPECT_THAT(out_, MatchesRegex("(corrode\tRESULT\tcorrosion\t[^\t]+\t[0-9.]+\n){2}"));
}

TEST_F(Cli, InputFromWindowsGivesTheCleanAnswerLineForLine) {
  EXPECT_EQ(Shell("wordkin retrieve --lang de | cut -f1,2", "\xEF\xBB\xBFHaustür\r\n\r\nnull"), 0);
  EXPECT_EQ(out_, "Haustür\tHaus Tür\n\t\nnull\tnull\n");
}

TEST_F(Cli, ABadLineIsNamedAndTheOthersAnswered) {
  const std::string input =
      absl::StrCat("Haustür\nB\xE4r\n", std::string(1 << 20, 'a'), "\nHaustür\n");
  EXPECT_EQ(Shell("set -o pipefail; wordkin retrieve --lang de | cut -f2", input), 1);
  EXPECT_EQ(out_, "Haus Tür\n\n\nHaus Tür\n");
  EXPECT_THAT(err_, HasSubstr("<stdin>:2: invalid UTF-8"));
  EXPECT_THAT(err_, HasSubstr("<stdin>:3: the word is longer than 1024"));
  EXPECT_EQ(Shell("wordkin derive --lang en", "bake\nbake\tBAKERY\n"), 1);
  EXPECT_THAT(err_, HasSubstr("<stdin>:1: expected base<TAB>slot"));
  EXPECT_THAT(err_, HasSubstr("<stdin>:2: unknown slot 'BAKERY'"));
}

TEST_F(Cli, ThreadsAndCachesKeepTheLinesAndTheErrorsInOrder) {
  std::string input;
  for (int line = 1; line <= 6000; ++line) {
    absl::StrAppend(&input, line % 2800 == 0 ? "\xFF" : "Haus", line % 700, "boot\n");
  }
  EXPECT_EQ(Shell("wordkin retrieve --lang de --header --threads 1 --no-cache", input), 1);
  const std::string alone = out_;
  EXPECT_EQ(std::ranges::count(alone, '\n'), 6001);
  EXPECT_EQ(Shell("wordkin retrieve --lang de --header --threads 4", input), 1);
  EXPECT_TRUE(out_ == alone);
  EXPECT_THAT(err_, MatchesRegex("[^\n]*<stdin>:2800: [^\n]*\n[^\n]*<stdin>:5600: [^\n]*\n"));
}

TEST_F(Cli, CudaWithoutAGpuIsAnErrorThatNamesTheRemedy) {
  for (const char* command : {"retrieve --lang de Haustür", "derive --lang en --slot AGENT bake"}) {
    EXPECT_EQ(Shell(absl::StrCat("CUDA_VISIBLE_DEVICES= wordkin ", command, " --device cuda")), 2);
    EXPECT_EQ(out_, "");
    EXPECT_THAT(err_, HasSubstr("use --device cpu"));
  }
  EXPECT_EQ(Shell("wordkin retrieve --lang de --device cuda --backend int8 Haustür"), 2);
  EXPECT_THAT(err_, HasSubstr("the int8 back end runs on the processor"));
}

TEST_F(Cli, NoJobLoadsLibTorchUnasked) {
  // The loader names each library that it starts. `head` ends the run after the first answers.
  const auto loads = [&](std::string_view options) {
    Shell(absl::StrCat("seq 2000000 > words; LD_DEBUG=libs wordkin retrieve --lang en --threads 1 ",
                       options, " < words | head -1"));
    EXPECT_THAT(out_, HasSubstr("unmotivated"));
    return absl::StrContains(err_, "libwordkin_torch");
  };
  EXPECT_FALSE(loads(""));
  EXPECT_FALSE(loads("--no-cache --device auto"));
  EXPECT_TRUE(loads("--backend torch"));
}

TEST_F(Cli, AProgramThatWaitsGetsItsAnswer) {
  EXPECT_EQ(Shell(R"(coproc wordkin retrieve --lang de
                     for word in 'Haustür\r' '\nHausboot\n'; do
                       printf "$word" >&"${COPROC[1]}"; read -r line <&"${COPROC[0]}"; cut -f2 <<<"$line"
                     done)"),
            0);
  EXPECT_EQ(out_, "Haus Tür\nHaus Boot\n");
}

TEST_F(Cli, JsonLinesHoldTheWholeAnalysis) {
  EXPECT_EQ(Shell("wordkin retrieve --lang de --format jsonl --top 2 Arbeitszeit"), 0);
  const auto answers = nlohmann::json::parse(out_).at("answers");
  ASSERT_EQ(answers.size(), 2);
  EXPECT_EQ(answers[0]["parents"][0].dump(),
            R"({"linker":"s","pos":"noun","span":[0,6],"word":"Arbeit"})");
  EXPECT_EQ(Shell("wordkin retrieve --lang de --format jsonl", "\"\\\n"), 0);
  EXPECT_EQ(nlohmann::json::parse(out_).at("word"), "\"\\");
}

TEST_F(Cli, ShowsRootsOrAllParts) {
  folder_.Write("known", "unkindly\tunkind\nunkind\tkind\nkind\tkind\n");
  EXPECT_EQ(Shell(R"(for show in roots parts; do
                       wordkin retrieve --lang en --known known --show $show unkindly kind | cut -f2
                     done)"),
            0);
  EXPECT_EQ(out_, "kind\nkind\nunkind kind\nkind\n");
  EXPECT_EQ(Shell("wordkin retrieve --lang en --known known --show roots --format jsonl unkindly"),
            0);
  EXPECT_EQ(nlohmann::json::parse(out_)["answers"][0]["roots"].dump(), R"(["kind"])");
}

TEST_F(Cli, AGuessedLanguageIsAFurtherColumn) {
  EXPECT_EQ(Shell("wordkin retrieve --lang auto --header | cut -f2,6", "Haustür\n\nlavage\n"), 0);
  EXPECT_EQ(out_, "parents\tlang\nHaus Tür\tde\n\t\nlaver\tfr\n");
}

TEST_F(Cli, AParadigmMarksPossibleWordsAndGapsForPeopleOnly) {
  EXPECT_EQ(Shell("wordkin paradigm --lang en --format table blorf employ"), 0);
  EXPECT_THAT(out_, testing::ContainsRegex("blorf +AGENT +\\*blorfer +possible"));
  EXPECT_THAT(out_, testing::ContainsRegex("employ +ORIGIN +— +gap\n"));
  EXPECT_EQ(Shell("wordkin paradigm --lang en blorf employs"), 0);
  EXPECT_THAT(out_, HasSubstr("blorf\tAGENT\tblorfer\tpossible\t"));
  EXPECT_THAT(out_, HasSubstr("employ\tORIGIN\t\tgap\t\t\n"));
}

TEST_F(Cli, TreesComeInEachFormat) {
  const std::pair<std::string_view, std::string_view> cases[] = {{"text", "└─ Tür\n"},
                                                                 {"json", R"({"word":"Tür")"},
                                                                 {"dot", "[label=\"Tür\"]"},
                                                                 {"svg", ">Tür</text>"}};
  for (const auto& [format, piece] : cases) {
    EXPECT_EQ(Shell(absl::StrCat("wordkin tree --lang de Haustüren --format ", format)), 0);
    EXPECT_THAT(out_, HasSubstr(piece));
  }
}

TEST_F(Cli, AFamilyStartsWithItsRoot) {
  EXPECT_EQ(Shell("wordkin family --lang en friendless | cut -f1,2,6"), 0);
  EXPECT_THAT(out_, testing::StartsWith("friend\tfriend\tfriend\n"));
  EXPECT_THAT(out_, HasSubstr("\nfriendly\tfriend\tfriend\n"));
}

TEST_F(Cli, ANetworkTakesAListAsPeopleSaveItAndNamesABadLine) {
  EXPECT_EQ(Shell("wordkin network --lang de", "Haustür\nTür\n"), 0);
  const std::string clean = out_;
  EXPECT_THAT(clean, HasSubstr("Type=Compounding"));
  folder_.Write("list", "\xEF\xBB\xBFTür\t\r\n\r\nB\xE4r\r\nHaustüren\r\nHaustür");
  EXPECT_EQ(Shell("wordkin network --lang de list -o network.tsv"), 1);
  EXPECT_THAT(err_, HasSubstr("list:3: invalid UTF-8"));
  EXPECT_EQ(ReadFile(folder_.path() / "network.tsv"), clean);
}

TEST_F(Cli, EvalMeasuresCoverageAndGaps) {
  folder_.Write("parents", "word\tparents\nkindness\tkind\nkindly\tzebra\n");
  EXPECT_EQ(Shell("wordkin eval --lang en --format json --coverage parents"), 0);
  EXPECT_EQ(nlohmann::json::parse(out_)["coverage"].dump(), R"({"all":0.5,"written_rules":0.5})");
  // Four cells: employer has no row, and "breathee" is no word.
  folder_.Write("cells", "base\tslot\tword\nemploy\tPATIENT\temployee\nbreathe\tAGENT\tbreather\n");
  EXPECT_EQ(Shell("wordkin eval --lang en --format json --gaps cells"), 0);
  EXPECT_EQ(nlohmann::json::parse(out_)["gaps"].dump(),
            R"({"cells":4,"precision":1.0,"recall":0.5,"share":0.5})");
}

TEST_F(Cli, BadUsageExitsWithTwo) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"", "retrieve"},
      {"retrieve Haus", "--lang is required"},
      {"retrieve --lang xx Haus",
       "unknown language 'xx'; the languages are cs, de, en, es, fr, nl, ru"},
      {"retrieve --lang de --min-confidence nan Haus", "expected a number from 0 to 1"},
      {"network --lang auto", "a network has one language"},
      {"network --lang de in -o ./in", "would overwrite an input"},
      {"retrieve --lang de --top 0 Haus", "--top"},
      {"retrieve --lang de --system magic Haus", "hybrid,fst,neural"},
      {"derive --lang en bake", "--slot"},
      {"derive --lang en --slot BAKERY bake", "unknown slot 'BAKERY'"}};
  for (const auto& [arguments, message] : cases) {
    EXPECT_EQ(Shell(absl::StrCat("wordkin ", arguments)), 2) << arguments;
    EXPECT_THAT(err_, HasSubstr(message));
    EXPECT_EQ(out_, "");
  }
}

TEST_F(Cli, AMissingOrDamagedPackOrAFullDiskExitsWithOne) {
  EXPECT_EQ(Shell("wordkin retrieve --lang de --pack . Haus"), 1);
  EXPECT_THAT(err_, HasSubstr("de.pack is missing"));
  folder_.Write("de.pack", ReadFile(PackPath("de")).substr(0, 100000));
  EXPECT_EQ(Shell("wordkin retrieve --lang de --pack . Haus"), 1);
  EXPECT_THAT(err_, HasSubstr("de.pack: the pack is damaged"));
  EXPECT_EQ(Shell("wordkin retrieve --lang de Haus >/dev/full"), 1);
  EXPECT_THAT(err_, HasSubstr("cannot write the results"));
}

TEST_F(Cli, EvalCountsInputsAndRows) {
  folder_.Write("gold.tsv",
                "word\tparents\nHaustür\tHaus Tür\nHaustür\thausen Tür\nHausboot\tHausboot\n");
  EXPECT_EQ(Shell("wordkin eval --lang de --format json --errors wrong.tsv gold.tsv"), 0);
  const auto scores = nlohmann::json::parse(out_);
  EXPECT_EQ(scores.at("accuracy"), 0.5);
  EXPECT_EQ(scores.at("row_accuracy"), 1.0 / 3);
  EXPECT_EQ(scores.at("false_split_rate"), 1);
  EXPECT_THAT(ReadFile(folder_.path() / "wrong.tsv"),
              HasSubstr("Hausboot\t\tHausboot\tHaus Boot\t"));
  EXPECT_EQ(Shell("wordkin eval --lang de --errors ./gold.tsv gold.tsv"), 2);
  folder_.Write("gold.tsv", "word\tparents\n=A1\tHaus\n");
  EXPECT_EQ(Shell("wordkin eval --lang de --errors wrong.csv gold.tsv"), 0);
  EXPECT_THAT(ReadFile(folder_.path() / "wrong.csv"), HasSubstr("\n'=A1,"));
}

TEST_F(Cli, GrammarTestFailsOnAWrongExample) {
  folder_.Write("g.rules",
                "letters s\nrule s: any -> any\n form STEM +s\n yes a -> as, b -> bes\n");
  EXPECT_EQ(Shell("wordkin grammar test g.rules"), 1);
  EXPECT_EQ(out_, "1 passed, 1 failed\n");
  EXPECT_THAT(err_, HasSubstr("g.rules:4:15:"));
}

TEST_F(Cli, LoadsNoLibraryFromTheCurrentFolder) {
  folder_.Write("libstdc++.so.6", "This is no library.");
  EXPECT_EQ(Shell("wordkin --version"), 0) << err_;
}

TEST_F(Cli, SetUpSaysWhenItHasNoPackageManager) {
  std::filesystem::copy(SourcePath("run"), folder_.path());
  std::filesystem::copy(SourcePath("packaging"), folder_.path() / "packaging",
                        std::filesystem::copy_options::recursive);
  EXPECT_EQ(Shell(R"(mkdir bin
                     for tool in bash dirname flock mkdir readlink; do ln -s $(type -P $tool) bin; done
                     PATH=$PWD/bin ./run --version)"),
            1);
  EXPECT_THAT(err_, HasSubstr("needs micromamba, mamba or conda"));
}

}  // namespace
}  // namespace wordkin
