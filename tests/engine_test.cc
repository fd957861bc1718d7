// The engine with the shipped packs.
#include "hybrid/engine.h"

#include <set>
#include <thread>

#include "absl/strings/str_cat.h"

#include "hybrid/ranking/calibration.h"
#include "tests/support.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

constexpr System kSystems[] = {System::kHybrid, System::kFst, System::kNeural};

TEST(Engine, RetrievesGerman) {
  const Engine engine = OpenPack("de");
  EXPECT_EQ(Parents(engine, "Handschuh"), "Hand Schuh");
  EXPECT_EQ(Parents(engine, "Wandermöglichkeit"), "wandern Möglichkeit");
  EXPECT_EQ(Parents(engine, "Bäumchen"), "Baum");
  EXPECT_EQ(Parents(engine, "Kartoffel"), "Kartoffel");
}

TEST(Engine, AParentThatNoDictionaryHasIsStillFound) {
  const Engine german = OpenPack("de");
  const std::vector<Answer> answers = Must(german.Retrieve("Landeskrötenverband", {.top = 3}));
  const auto text = [](const Answer& answer) { return AnswerText(Task::kRetrieve, answer); };
  EXPECT_EQ(std::ranges::count(answers, "Land Krötenverband", text), 1);
  EXPECT_EQ(Parents(german, "X9-Kamera"), "X9 Kamera");
  EXPECT_EQ(Parents(OpenPack("en"), "blorfness"), "blorf");
}

TEST(Engine, LetterCaseDoesNotChangeTheAnswer) {
  const Engine german = OpenPack("de");
  for (const char* word : {"HAUSTÜR", "haustür"}) EXPECT_EQ(Parents(german, word), "Haus Tür");
  EXPECT_EQ(Parents(german, "ZWIEBELKUCHENREZEPT"), "Zwiebelkuchen Rezept");
  EXPECT_EQ(Parents(german, "UNO"), "UNO");
  EXPECT_EQ(Parents(OpenPack("en"), "Kindness"), "kind");
}

TEST(Engine, DerivesEnglishInAllElevenSlots) {
  const Engine engine = OpenPack("en");
  const std::array<std::string_view, 3> cells[] = {
      {"corrode", "RESULT", "corrosion"},
      {"ameliorate", "RESULT", "amelioration"},
      {"Rao-Blackwellize", "RESULT", "Rao-Blackwellization"},
      {"kind", "NEGATION", "unkind"},
      {"dark", "NOMINAL", "darkness"},
      {"slow", "ADVERB", "slowly"},
      {"Brazil", "ORIGIN", "Brazilian"},
      {"region", "RELATION", "regional"},
      {"pig", "DIMINUTIVE", "piglet"},
      {"build", "REPEAT", "rebuild"},
      {"interview", "PATIENT", "interviewee"},
      {"swim", "AGENT", "swimmer"},
      {"wash", "potential", "washable"}};
  for (const auto& [base, slot, word] : cells)
    EXPECT_EQ(Must(engine.Derive({base, slot}))[0].word, word);
}

TEST(Engine, DerivesInTheSlotsOfEachLanguage) {
  const std::array<std::string_view, 4> cells[] = {
      {"cs", "lékař", "FEMININE", "lékařka"},    {"cs", "Nora", "POSSESSIVE", "Nořin"},
      {"cs", "Zlín", "ORIGIN", "zlínský"},       {"cs", "chlap", "AUGMENTATIVE", "chlapisko"},
      {"cs", "čekat", "PLACE", "čekárna"},       {"es", "doctor", "FEMININE", "doctora"},
      {"es", "gol", "AUGMENTATIVE", "golazo"},   {"es", "abeja", "DIMINUTIVE", "abejita"},
      {"fr", "boxeur", "FEMININE", "boxeuse"},   {"fr", "prudent", "ADVERB", "prudemment"},
      {"nl", "leraar", "FEMININE", "lerares"},   {"nl", "veilig", "NEGATION", "onveilig"},
      {"nl", "atoom", "DIMINUTIVE", "atoompje"}, {"ru", "студент", "FEMININE", "студентка"},
      {"ru", "рука", "AUGMENTATIVE", "ручища"},  {"ru", "Самара", "ORIGIN", "самарский"}};
  for (const auto& [language, base, slot, word] : cells) {
    EXPECT_EQ(Must(OpenPack(language).Derive({base, slot}))[0].word, word);
  }
}

TEST(Engine, GermanDerivationFollowsThePartOfSpeechInLetterCase) {
  const Engine engine = OpenPack("de");
  EXPECT_EQ(Must(engine.Derive({"schön", "NOMINAL"}))[0].word, "Schönheit");
  EXPECT_EQ(Must(engine.Derive({"Sonne", "RELATION"}))[0].word, "sonnig");
}

TEST(Engine, SpansCoverTheWordAsTypedWithTheLinkerApart) {
  const Answer answer = Must(OpenPack("de").Retrieve("Gescha\u0308ftsreise"))[0];
  EXPECT_THAT(answer.parents, testing::ElementsAre(Parent{"Geschäft", "noun", 0, 9, "s"},
                                                   Parent{"Reise", "noun", 10, 15, ""}));
  EXPECT_EQ(answer.word_class, WordClass::kCompound);
  EXPECT_EQ(answer.rule, "compound-s");
}

// Real words, near-words and marks.
std::vector<std::string> Medley(int count) {
  const std::string pieces[] = {"Haus", "un", "tür",  "s",  "lich",  "EU", "-",
                                "ung",  "ge", "Łódź", "3",  " ",     "'",  "ẞ",
                                "chen", "İ",  "😀",   "en", "\u0301"};
  std::mt19937 random(1);
  std::vector<std::string> words(count);
  for (std::string& word : words) {
    for (size_t n = 1 + random() % 5; n > 0; --n) word += pieces[random() % std::size(pieces)];
  }
  return words;
}

void ExpectWellFormed(Task task, const std::vector<Answer>& answers) {
  std::set<std::string> texts;
  float total = 0;
  float last = 1;
  for (const Answer& answer : answers) {
    EXPECT_TRUE(texts.insert(AnswerText(task, answer)).second) << AnswerText(task, answer);
    EXPECT_LE(answer.confidence, std::exchange(last, answer.confidence));
    total += answer.confidence;
    int position = 0;
    for (const Parent& parent : answer.parents) {
      EXPECT_FALSE(parent.word.empty());
      EXPECT_LE(position, parent.begin);
      EXPECT_LE(parent.begin, position = parent.end);
    }
  }
  EXPECT_GE(last, 0);
  EXPECT_LE(total, 1.001);
}

TEST(Engine, AnswersAreDistinctOrderedAndTheSameForAnyTop) {
  for (const char* language : kLanguages) {
    const Engine engine = OpenPack(language);
    for (const std::string& word : Medley(80)) {
      if (Must(Word::Parse(word)).letters.empty()) continue;
      for (const System system : kSystems) {
        SCOPED_TRACE(absl::StrCat(language, " ", word, " ", kSystemNames[Index(system)]));
        const std::vector<Answer> parents = Must(engine.Retrieve(word, {system, 5}));
        ExpectWellFormed(Task::kRetrieve, parents);
        EXPECT_TRUE(parents.at(0) == Must(engine.Retrieve(word, {system, 1})).at(0));
        ExpectWellFormed(Task::kDerive, Must(engine.Derive({word, "AGENT"}, {system, 5})));
      }
    }
  }
}

TEST(Engine, ThreadsCacheAndBatchesChangeNoAnswer) {
  const std::vector<std::string> words = Medley(1500);
  const Engine plain = OpenPack("de", {.threads = 1, .cache = false});
  std::vector<Answers> expected;
  for (const std::string& word : words) expected.push_back(plain.Retrieve(word, {.top = 3}));
  const Engine shared = OpenPack("de");
  std::vector<std::jthread> threads;
  for (int shift = 0; shift < 8; ++shift) {
    threads.emplace_back([&, shift] {
      std::vector<std::string_view> batch(words.begin(), words.end());
      std::ranges::rotate(batch, batch.begin() + 100 * shift);
      std::vector<Answers> answers = shared.Retrieve(batch, {.top = 3});
      std::ranges::rotate(answers, answers.end() - 100 * shift);
      EXPECT_TRUE(answers == expected);
    });
  }
}

TEST(Engine, TheLongestWordsGetAnAnswer) {
  const Engine engine = OpenPack("de");
  for (const std::string_view unit : {"ei", "1-", "a-", "ss", "-"}) {
    std::string word;
    while (word.size() + unit.size() <= kMaxWordLength) word += unit;
    for (const System system : kSystems) {
      const std::vector<Answer> answers = Must(engine.Retrieve(word, {system}));
      ASSERT_EQ(answers.size(), 1);
      ExpectWellFormed(Task::kRetrieve, answers);
    }
  }
}

TEST(Engine, ABadWordFailsAlone) {
  const Engine engine = OpenPack("en");
  const Cell cells[] = {{"\xFF", "AGENT"}, {"bake", "AGENT"}, {"bake", "BAKERY"}, {" ", "AGENT"}};
  const std::vector<Answers> answers = engine.Derive(cells);
  EXPECT_THAT(ErrorOf(answers[0]), HasSubstr("invalid UTF-8"));
  EXPECT_EQ(Must(answers[1])[0].word, "baker");
  EXPECT_THAT(ErrorOf(answers[2]), HasSubstr("unknown slot 'BAKERY'; the slots are NEGATION"));
  EXPECT_TRUE(Must(answers[3]).empty());
  EXPECT_THAT(ErrorOf(engine.Retrieve("baker", {.top = 0})), HasSubstr("top must be"));
}

TEST(Calibration, RecoversTheRateOfAnOverconfidentSystem) {
  std::vector<Outcome> outcomes;
  for (int i = 0; i < 1000; ++i) {
    outcomes.push_back({0.99F, i % 10 < 8});
    outcomes.push_back({0.7F, i % 10 < 4});
  }
  const Calibration calibration = Calibration::Fit(outcomes);
  float sure[] = {0.99F, 0.005F};
  float doubtful[] = {0.7F};
  calibration.Apply(sure);
  calibration.Apply(doubtful);
  EXPECT_NEAR(sure[0], 0.8, 0.01);
  EXPECT_NEAR(sure[1], 0.1, 0.01);
  EXPECT_NEAR(doubtful[0], 0.4, 0.01);
}

}  // namespace
}  // namespace wordkin
