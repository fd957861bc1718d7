// Words as they come, and the user's control over splitting, with the shipped packs.
#include "absl/strings/str_cat.h"
#include "hybrid/polyglot.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Words, AnInflectedFormGetsTheParentsOfItsLemma) {
  const std::array<std::string_view, 3> cases[] = {{"cs", "lékařkou", "lékařka"},
                                                   {"cs", "tiktokerkami", "tiktokerka"},
                                                   {"de", "Haustüren", "Haustür"},
                                                   {"de", "Quokkahäuser", "Quokkahaus"},
                                                   {"en", "Teachers", "teacher"},
                                                   {"en", "blorfers", "blorfer"},
                                                   {"en", "took", "take"},
                                                   {"es", "rápidas", "rápido"},
                                                   {"fr", "lavables", "lavable"},
                                                   {"nl", "fietspaden", "fietspad"},
                                                   {"ru", "учительницами", "учительница"}};
  for (const auto& [language, form, lemma] : cases) {
    const Engine engine = OpenPack(language);
    const Answer answer = Must(engine.Retrieve(form))[0];
    EXPECT_EQ(answer.word, form);
    EXPECT_EQ(answer.lemma, lemma);
    EXPECT_EQ(Must(engine.Lemmatize(form)), lemma);
    EXPECT_EQ(Parents(engine, form), Parents(engine, lemma));
    EXPECT_EQ(Must(engine.Retrieve(form, {.lemmas = true}))[0].lemma, form);
  }
}

TEST(Words, SpansStayInTheWordAsTyped) {
  const Engine engine = OpenPack("de");
  EXPECT_THAT(Must(engine.Retrieve("Gartenha\u0308user"))[0].parents,
              ElementsAre(Parent{"Garten", "noun", 0, 6}, Parent{"Haus", "noun", 6, 13}));
  EXPECT_THAT(Must(engine.Retrieve("Fussballplatz"))[0].parents,
              ElementsAre(Parent{"Fußball", "noun", 0, 8}, Parent{"Platz", "noun", 8, 13}));
}

TEST(Words, ASpellingVariantGetsTheCleanAnswer) {
  const std::array<std::string_view, 3> cases[] = {
      {"de", "Fussweg", "Fußweg"},         {"de", "STRASSENLAMPE", "Straßenlampe"},
      {"en", "ﬁshless", "fishless"},       {"en", "sugar\u2011free", "sugar-free"},
      {"fr", "oeillet", "œillet"},         {"nl", "ĲSBAAN", "ijsbaan"},
      {"nl", "ponyʼtje", "pony'tje"},      {"ru", "самолетный", "самолётный"},
      {"ru", "доро\u0301жный", "дорожный"}};
  for (const auto& [language, variant, clean] : cases) {
    const Engine engine = OpenPack(language);
    EXPECT_EQ(Parents(engine, variant), Parents(engine, clean));
    EXPECT_NE(Parents(engine, clean), clean);
  }
}

TEST(Words, NoPartStartsWithAMarkFromInsideTheWord) {
  EXPECT_THAT(Parents(OpenPack("de"), "Lehrer:innenzimmer"), testing::Not(HasSubstr(" :")));
}

TEST(Words, VariantsThatAreWordsOfTheirOwnStayApart) {
  const Engine german = OpenPack("de");
  EXPECT_EQ(Parents(german, "Masse"), "Masse");
  EXPECT_EQ(Must(german.Lemmatize("Maße")), "Maß");
  EXPECT_EQ(Parents(OpenPack("ru"), "небо"), "небо");
}

TEST(Words, NamesAreLeftAloneButMayMakeOthers) {
  const std::array<std::string_view, 3> cases[] = {
      {"cs", "Moskva", "Moskva"},         {"cs", "Nováková", "Novák"},
      {"de", "Goldberg", "Goldberg"},     {"de", "Zuckerberg", "Zuckerberg"},
      {"en", "Blackburn", "Blackburn"},   {"en", "Brazilian", "Brazil"},
      {"es", "Villaverde", "Villaverde"}, {"fr", "Beaulieu", "Beaulieu"},
      {"nl", "Waalwijk", "Waalwijk"},     {"ru", "Белогорск", "Белогорск"}};
  for (const auto& [language, word, parents] : cases) {
    EXPECT_EQ(Parents(OpenPack(language), word), parents);
  }
}

TEST(Words, TheLanguageOfABareWordIsGuessed) {
  std::vector<Polyglot::Language> languages;
  for (const char* code : kLanguages) languages.push_back({code, OpenPack(code)});
  const Polyglot polyglot(languages);
  const std::vector<Cell> cells = {{"knihovnice"},  {"Quokkagehege"}, {"blorfishness"},
                                   {"rápidamente"}, {"lavage"},       {"fietspaden"},
                                   {"тиктокерша"},  {"\xFF"}};
  const Polyglot::Results results = polyglot.Run(Task::kRetrieve, cells, {});
  for (size_t i = 0; i < languages.size(); ++i) {
    EXPECT_EQ(results.languages[i]->code, languages[i].code);
    EXPECT_TRUE(results.answers[i] == languages[i].engine.Retrieve(cells[i].base));
  }
  EXPECT_FALSE(results.answers.back().ok());
  EXPECT_EQ(polyglot.Guess({"hotel", "POSSESSIVE"}).code, "cs");
}

TEST(MinConfidence, LeavesADoubtfulWordWhole) {
  const Engine engine = OpenPack("de");
  const Answer split = Must(engine.Retrieve("Hausboote"))[0];
  EXPECT_TRUE(Must(engine.Retrieve("Hausboote", {.min_confidence = split.confidence}))[0] == split);
  const auto whole = Must(engine.Retrieve("Hausboote", {.top = 3, .min_confidence = 1}));
  ASSERT_EQ(whole.size(), 1);
  EXPECT_THAT(whole[0].parents, ElementsAre(Parent{"Hausboot", "noun", 0, 9}));
  EXPECT_EQ(whole[0].word_class, WordClass::kUnmotivated);
  EXPECT_EQ(whole[0].rule, "abstained");
  EXPECT_EQ(Parents(engine, "Hausboote"), "Haus Boot");
}

TEST(Known, AnAddedWordBecomesAParentAndAnAnswer) {
  EXPECT_NE(Parents(OpenPack("de"), "Xylbräufchen"), "Xylbrauf");
  EXPECT_EQ(Parents(OpenWithKnown("de", "Xylbrauf\n"), "Xylbräufchen"), "Xylbrauf");
  EXPECT_EQ(Parents(OpenWithKnown("de", "Quorx\nZwalp\n"), "Quorxzwalp"), "Quorx Zwalp");
  EXPECT_EQ(Parents(OpenWithKnown("de", "Blarg\nFnord\n"), "Blargfnord"), "Blarg Fnord");
  EXPECT_EQ(Must(OpenWithKnown("en", "blorfment\n").Derive({"blorf", "RESULT"}))[0].word,
            "blorfment");
  EXPECT_EQ(Must(OpenWithKnown("en", "blorfers\n").Lemmatize("blorfers")), "blorfers");
}

TEST(Known, AFixedAnalysisHoldsInEverySystemCaseAndForm) {
  const Engine engine =
      OpenWithKnown("de", "Goldberg\tGold\u00A0Berg\nHaustür\tHaustür\nEssen\tEssen\n");
  for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
    const std::vector<Answer> answers = Must(engine.Retrieve("GOLDBERG", {system, 5}));
    ASSERT_EQ(answers.size(), 1);
    EXPECT_THAT(answers[0].parents,
                ElementsAre(Parent{"Gold", "noun", 0, 4}, Parent{"Berg", "noun", 4, 8}));
    EXPECT_EQ(answers[0].rule, "known");
    EXPECT_EQ(answers[0].confidence, 1);
  }
  EXPECT_EQ(Parents(engine, "Haustüren"), "Haustür");
  EXPECT_NE(Must(engine.Retrieve("essen"))[0].rule, "known");
}

TEST(Known, AForbiddenSplitGivesWayToTheNext) {
  const auto text = [](const Answer& answer) { return AnswerText(Task::kRetrieve, answer); };
  const std::vector<Answer> before = Must(OpenPack("de").Retrieve("Musikerleben", {.top = 2}));
  const Engine engine = OpenWithKnown("de", absl::StrCat("Musikerleben\t!", text(before[0]), "\n"));
  const std::vector<Answer> after = Must(engine.Retrieve("Musikerleben", {.top = 50}));
  EXPECT_EQ(std::ranges::count(after, text(before[0]), text), 0);
  EXPECT_EQ(text(after[0]), text(before[1]));
  EXPECT_EQ(Parents(engine, "Musikerleben"), text(before[1]));
}

TEST(Known, AFileAsPeopleSaveItGivesTheCleanResult) {
  for (const std::string_view file :
       {"Quorx\nHaustür\tHaustür", "\xEF\xBB\xBFHaustür\tHaustür\r\n\r\nQuorx\t\r\n",
        "Haustür;Haustür\nQuorx;\n", "My words\nPARENTS,Word,pos\nHaustür,Haustür,\n,Quorx,noun\n",
        "Haustu\u0308r\tHaustür\tunmotivated\tnone\t0.5\nword\n"}) {
    EXPECT_EQ(Parents(OpenWithKnown("de", file), "Haustür"), "Haustür") << file;
  }
}

TEST(Known, MistakesHaveAPlace) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"a\nB\xE4r\n", "known.tsv:2: invalid UTF-8"},
      {"ab\ta b\n\nab\tab\n", "known.tsv:3: line 1 gives 'ab' other parents"},
      {"ab\t!\n", "known.tsv:1: expected the parents of a split"},
      {"\ta b\n", "known.tsv:1: the cell 'word' is empty"},
      {"ab\ta b c d e\n", "known.tsv:1: a word has at most 4 parents"},
      {"word\tpos\nab\tnown\n", "known.tsv:2: 'nown' is not a part of speech"}};
  for (const auto& [file, message] : cases) {
    EXPECT_THAT(
        ErrorOf(Engine::Open(PackPath("en"), {.known = TempFolder().Write("known.tsv", file)})),
        HasSubstr(message));
  }
}

}  // namespace
}  // namespace wordkin
