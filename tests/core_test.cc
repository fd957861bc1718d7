// Cores: small ones in the invented language of tests/toy, and the shipped ones.
#include <nlohmann/json.hpp>
#include <set>

#include "absl/strings/str_split.h"
#include "hybrid/core/core_file.h"
#include "hybrid/pack.h"
#include "relations/genealogy.h"
#include "tests/cli_support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

constexpr std::string_view kHeader =
    "word\tpos\tparents\taffix\tslot\talso\tirregular\tsense\tparent_sense\n";

// The rules would take pilako from pila, and know nothing of tulu. Min has two senses.
constexpr std::string_view kEntries =
    "min\tnoun\tmin\t\t\t\t\tbird\n"
    "min\tnoun\tmin\t\t\t\t\tstone\n"
    "minsmin\tnoun\tmin min\t\t\t\t\t\tstone\n"
    "pila\tverb\tpila\n"
    "pilako\tnoun\tpilako\n"
    "tala\tverb\ttala\n"
    "talako\tnoun\ttala\t-ko\tAGENT\n"
    "talako\tadjective\ttalako\n"
    "talasmin\tnoun\ttala min\t\t\tmin\t\t\tbird\n"
    "tulu\tnoun\ttala\t0\t\t\tyes\n";

class OwnCore : public Cli {
 protected:
  OwnCore() {
    std::filesystem::copy(SourcePath("tests/toy/toy.rules"), folder_.path());
    folder_.Write("pack.toml",
                  "language = 'toy'\ngrammar = 'toy.rules'\ninduced = 'induced.rules'\n"
                  "lexicon = 'words.txt'\ncore = 'core.tsv'\n");
    folder_.Write("words.txt", "min\npila\npilako\ntala\ntalako\n");
    Write(kEntries);
  }

  void Write(std::string_view entries) {
    folder_.Write("core.tsv", absl::StrCat(kHeader, entries));
  }

  std::string Out(std::string_view script, std::string_view input = "") {
    EXPECT_EQ(Shell(script, input), 0) << err_;
    return out_;
  }

  // Of `grammar core`, on a core with these further rows.
  std::string Findings(std::string_view rows) {
    Write(absl::StrCat(kEntries, rows));
    EXPECT_EQ(Shell("wordkin grammar core ."), 1);
    return out_;
  }
};

TEST_F(OwnCore, OutranksTheRulesUnlessItIsTurnedOff) {
  EXPECT_EQ(Out("wordkin retrieve --pack . pilako tulu | cut -f 2"), "pilako\ntala\n");
  EXPECT_EQ(Out("wordkin retrieve --pack . --no-core pilako tulu | cut -f 2"), "pila\ntulu\n");
}

TEST_F(OwnCore, YieldsToKnownWords) {
  folder_.Write("known.tsv", "word\tparents\ntulu\tpila\n");
  EXPECT_EQ(Out("wordkin retrieve --pack . --known known.tsv tulu | cut -f 2"), "pila\n");
}

TEST_F(OwnCore, AnAnswerHasItsRuleSpansAndLinkerAndNamesItsSource) {
  const auto answer = [&](std::string_view word) {
    return nlohmann::json::parse(Out("wordkin retrieve --pack . --format jsonl", word));
  };
  const auto looked_up = answer("talasmin")["answers"][0];
  EXPECT_EQ(looked_up["core"], true);
  EXPECT_EQ(looked_up["rule"], "compound");
  EXPECT_EQ(looked_up["parents"], nlohmann::json::parse(R"([
      {"word": "tala", "pos": "verb", "span": [0, 4], "linker": "s"},
      {"word": "min", "pos": "noun", "span": [5, 8], "linker": ""}])"));
  EXPECT_EQ(answer("minko")["answers"][0]["core"], false);
}

TEST_F(OwnCore, AlternativesAndRivalsFollowTheEntry) {
  EXPECT_EQ(Out("wordkin retrieve --pack . --top 2 talasmin pilako | cut -f 2"),
            "tala min\nmin\npilako\npila\n");
  EXPECT_THAT(Out("wordkin explain --pack . pilako"),
              testing::AllOf(HasSubstr("from the core"), HasSubstr("2. pila: derivative")));
}

TEST_F(OwnCore, ATokensTagChoosesAmongHomographs) {
  const std::vector<std::string> lines =
      absl::StrSplit(Out("wordkin annotate --pack . --input-format conllu",
                         "1\ttalako\ttalako\tNOUN\t_\t_\t_\t_\t_\t_\n2\ttalako\ttalako\tADJ\t_\t_"
                         "\t_\t_\t_\t_\n\n"),
                     '\n');
  EXPECT_THAT(lines.at(0), HasSubstr("WfParents=tala|"));
  EXPECT_THAT(lines.at(1), HasSubstr("WfParents=talako|"));
}

TEST_F(OwnCore, HomonymsHaveAFamilyEach) {
  for (const char* pack : {".", "compiled"}) {
    Out("wordkin pack . -o compiled");
    const std::string family = absl::StrCat("wordkin family --pack ", pack);
    EXPECT_EQ(Out(family + " min | cut -f 1"), "min\ntalasmin\n");
    EXPECT_EQ(Out(family + " minsmin | cut -f 1"), "min\nminsmin\n");
    EXPECT_EQ(Out(family + " pila | cut -f 1"), "pila\n");
  }
}

TEST_F(OwnCore, AGuessedChildOfAHomonymJoinsNoFamily) {
  Write(
      "kumo\tverb\tkumo\t\t\t\t\tspin\n"
      "kumo\tverb\tkumo\t\t\t\t\tsleep\n"
      "tiku\tverb\ttiku\n");
  folder_.Write("words.txt", "kumo\nkumoko\ntiku\ntikuko\n");
  EXPECT_EQ(Out("wordkin retrieve --pack . kumoko | cut -f 2"), "kumo\n");
  const std::string family = "wordkin family --pack . --min-confidence 0 ";
  EXPECT_EQ(Out(family + "tiku | cut -f 1"), "tiku\ntikuko\n");
  EXPECT_EQ(Out(family + "kumo | cut -f 1"), "kumo\n");
}

TEST_F(OwnCore, IsExportedWithARowForEachEntry) {
  EXPECT_EQ(Out("wordkin network --pack . --core | grep . | cut -f 2 | sort -u | wc -l"), "10\n");
}

TEST_F(OwnCore, AnEditTakesEffectAtOnce) {
  EXPECT_EQ(Out("wordkin retrieve --pack . tulu | cut -f 2"), "tala\n");
  Write("tulu\tnoun\tpila\n");
  EXPECT_EQ(Out("wordkin retrieve --pack . tulu | cut -f 2"), "pila\n");
}

TEST_F(OwnCore, IsReadAsASpreadsheetSavesIt) {
  folder_.Write("core.tsv", "\xEF\xBB\xBFMy core\r\nWord;Parents;POS\r\n\r\ntulu;tala;noun\r\n");
  EXPECT_EQ(Out("wordkin retrieve --pack . tulu | cut -f 2"), "tala\n");
}

TEST_F(OwnCore, ABadRowIsNamed) {
  Write("tala\tverb\ttala\ntulu\tnuon\ttala\n");
  EXPECT_NE(Shell("wordkin retrieve --pack . tulu"), 0);
  EXPECT_THAT(err_, testing::AllOf(HasSubstr("core.tsv:3:"), HasSubstr("nuon")));
}

TEST_F(OwnCore, TheCheckFindsEachKindOfFault) {
  EXPECT_EQ(Out("wordkin grammar core ."), "0 findings\n");
  EXPECT_THAT(Findings("simako\tnoun\tsima\n"),
              HasSubstr("core.tsv:12: simako: its parent sima has no entry"));
  EXPECT_THAT(Findings("la\tnoun\tlo\t\t\t\tyes\nlo\tnoun\tla\t\t\t\tyes\n"),
              HasSubstr("la: its ancestors form a cycle"));
  EXPECT_THAT(Findings("pila\tverb\tpila\n"), HasSubstr("it repeats line 5"));
  EXPECT_THAT(Findings("pulu\tnoun\tpila\n"), HasSubstr("no written rule makes it"));
  EXPECT_THAT(Findings("tuluko\tnoun\ttulu\n"), HasSubstr("ko is for other parts of speech"));
  EXPECT_THAT(Findings("pilasmin\tnoun\tpila min\t\t\t\tyes\n"),
              HasSubstr("marked irregular, but the rule compound makes it"));
  EXPECT_THAT(Findings("pilasmin\tnoun\tpila min\t\t\t\t\t\tfish\n"),
              HasSubstr("no parent has the sense fish"));
}

class ShippedCore : public Cli, public testing::WithParamInterface<const char*> {
 protected:
  static CoreFile File() {
    const std::string name = absl::StrCat("data/core/", GetParam(), ".tsv");
    return Must(CoreFile::Parse(name, ReadFile(SourcePath(name))));
  }
};
INSTANTIATE_TEST_SUITE_P(, ShippedCore, testing::ValuesIn(kLanguages),
                         [](const auto& language) { return language.param; });

TEST_P(ShippedCore, PassesItsCheck) {
  Shell(absl::StrCat("wordkin grammar core '", SourcePath("data/packs").string(), "/", GetParam(),
                     "'"));
  EXPECT_EQ(out_, "0 findings\n") << "data/core/tidy.py sets the marks for irregular links";
}

TEST_P(ShippedCore, EachEntryIsAnsweredAsTheTableHasIt) {
  const CoreFile file = File();
  const Engine engine = OpenPack(GetParam(), {.cache = false});
  std::set<Letters> content_words;
  for (const CoreEntry& entry : file.entries()) {
    const std::string word = ToUtf8(entry.word);
    const Cell cell{word, {}, entry.pos, entry.homograph};
    const Answer answer = Must(engine.Run(Task::kRetrieve, {&cell, 1}, {})[0])[0];
    std::vector<Letters> parents;
    for (const Parent& parent : answer.parents) {
      parents.push_back(Must(DecodeUtf8(parent.word)));
      EXPECT_TRUE(0 <= parent.begin && parent.begin <= parent.end &&
                  parent.end <= std::ssize(entry.word))
          << word;
    }
    EXPECT_TRUE(answer.core) << word;
    EXPECT_EQ(parents, entry.parents.empty() ? std::vector{entry.word} : entry.parents) << word;
    if ((entry.pos & (kNoun | kVerb | kAdjective | kAdverb)) != 0) content_words.insert(entry.word);
  }
  EXPECT_GE(content_words.size(), 20000);
}

// One answer is read from the table alone, and a list is merged with the guesses.
TEST_P(ShippedCore, TheBestAnswerHeadsALongerList) {
  const CoreFile file = File();
  const Engine engine = OpenPack(GetParam());
  for (size_t i = 0; i < file.entries().size(); i += 100) {
    const std::string word = ToUtf8(file.entries()[i].word);
    EXPECT_EQ(Must(engine.Retrieve(word))[0], Must(engine.Retrieve(word, {.top = 5}))[0]) << word;
  }
}

TEST(Core, AnswersInflectedFormsAndOtherLetterCases) {
  const Engine engine = OpenPack("en");
  for (const char* word : {"corner", "corners", "Corners", "CORNER"}) {
    const Answer answer = Must(engine.Retrieve(word))[0];
    EXPECT_TRUE(answer.core) << word;
    EXPECT_EQ(answer.word_class, WordClass::kUnmotivated) << word;
  }
  const Answer answer = Must(OpenPack("de").Retrieve("Kinderärzten"))[0];
  EXPECT_TRUE(answer.core);
  EXPECT_EQ(AnswerText(Task::kRetrieve, answer), "Kind Arzt");
  EXPECT_EQ(answer.parents[0].linker, "er");
}

TEST(Core, TheNetworkAloneNeverAsksIt) {
  EXPECT_FALSE(Must(OpenPack("en").Retrieve("corner", {System::kNeural}))[0].core);
}

TEST(Core, BeyondItATreeKeepsOnlySureLinks) {
  const Engine engine = OpenPack("en");
  std::mt19937 random(1);
  std::vector<std::string> words;
  for (int i = 0; i < 200; ++i)
    words.push_back(ToUtf8(RandomWord(random, U"aelmort", 4, 6)) + "er");
  const auto doubtful = [&](const Options& options) {
    return std::ranges::count_if(Genealogy(engine, words, options).lexemes(), [](const auto& each) {
      return !each.parents.empty() && !each.answer.core && each.answer.confidence < kSureLink;
    });
  };
  EXPECT_EQ(doubtful({}), 0);
  EXPECT_GT(doubtful({.min_confidence = 0}), 5);
}

}  // namespace
}  // namespace wordkin
