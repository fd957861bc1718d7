// The packs in tests/packs were trained on the invented language of tests/toy. They stand for the
// packs that users have stored, and must never be rebuilt.
#include "hybrid/pack.h"

#include "absl/strings/str_cat.h"
#include "hybrid/engine.h"
#include "relations/family.h"
#include "tests/support.h"
#include "text/sections.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

std::filesystem::path Stored(int version = 6) {
  return SourcePath("tests/packs/version-" + std::to_string(version)) / "toy.pack";
}

std::string OpeningError(std::string_view bytes) {
  return ErrorOf(Pack::Open(TempFolder().Write("toy.pack", bytes)));
}

class Version : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Pack, Version, testing::Values(1, 2, 3, 4, 5, 6));

TEST_P(Version, StillOpensAndAnswers) {
  const Engine engine = Must(Engine::Open(Stored(GetParam())));
  EXPECT_EQ(Must(engine.Lemmatize("sukasunill")), GetParam() == 1 ? "sukasunill" : "sukasun");
  for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
    const Answer answer = Must(engine.Derive({"pilota", "AGENT"}, {system}))[0];
    EXPECT_EQ(answer.word, "pilotako");
    EXPECT_GT(answer.confidence, 0.9);
    EXPECT_EQ(AnswerText(Task::kRetrieve, Must(engine.Retrieve("pilotanuk", {system}))[0]),
              "pilotan");
  }
}

TEST(Pack, KeepsItsClitics) {
  EXPECT_THAT(Must(Pack::Open(Stored(5))).grammar.clitics(), testing::ElementsAre(U"-mu"));
}

TEST(Pack, KeepsItsCoreAndItsFamilies) {
  const Engine engine = Must(Engine::Open(Stored(6)));
  const Answer answer = Must(engine.Retrieve("tulu"))[0];
  EXPECT_TRUE(answer.core);
  EXPECT_EQ(answer.parents[0].word, "tala");
  EXPECT_EQ(Must(FamilyIndex::Parse(engine.pack().families)).Children("tala", 0).size(), 3);
}

// These two were made from the same words.
TEST(Pack, MigrationKeepsTheWholeLexicon) {
  const auto words = [](int version) {
    const Pack pack = Must(Pack::Open(Stored(version)));
    std::vector<std::string> rows;
    pack.lexicon.ForEach([&](LettersView word, const Entry& entry) {
      const Form* lemma = pack.lexicon.Lemma(pack.lexicon.FindForm(&entry, word));
      rows.push_back(absl::StrCat(ToUtf8(word), " ", entry.starts, " ",
                                  pack.lexicon.CountEnding(word), " ",
                                  lemma == nullptr ? "" : ToUtf8(pack.lexicon.Spelling(*lemma))));
    });
    return rows;
  };
  EXPECT_GT(words(3).size(), 600);
  EXPECT_EQ(words(2), words(3));
}

TEST(Pack, AnyCutOrChangedByteIsAnError) {
  const std::string bytes = ReadFile(Stored());
  for (size_t at = 0; at < bytes.size(); at += 1 + at / 8) {
    EXPECT_THAT(OpeningError(bytes.substr(0, at)), HasSubstr("toy.pack: the pack is damaged"))
        << at;
    std::string changed = bytes;
    changed[at] ^= 16;
    EXPECT_THAT(OpeningError(changed), HasSubstr("toy.pack: the pack ")) << at;
  }
}

TEST(Pack, ALaterVersionIsNamed) {
  std::string bytes = ReadFile(Stored());
  bytes[16] = 8;
  EXPECT_THAT(OpeningError(bytes),
              HasSubstr("format version 8, and this wordkin reads versions 1 to 7"));
}

// A checksum can be recomputed, so the sections must defend themselves too.
TEST(Pack, AlteredSectionsAreRefusedOrHarmless) {
  const std::string bytes = ReadFile(Stored());
  std::mt19937 random(1);
  int refused = 0;
  int answered = 0;
  for (int round = 0; round < 600; ++round) {
    std::string_view rest = std::string_view(bytes).substr(32);
    std::vector<std::string> sections;
    while (!rest.empty()) sections.emplace_back(Must(TakeSection(rest)));
    std::string& victim = sections[round % 2 == 0 ? 0 : random() % sections.size()];
    for (int i = 0; i < 3; ++i) victim[random() % victim.size()] = static_cast<char>(random());
    absl::StatusOr<Pack> pack = Pack::FromSections({sections[0],
                                                    sections[1],
                                                    sections[2],
                                                    {sections[3], sections[4]},
                                                    sections[5],
                                                    sections[6],
                                                    sections[7],
                                                    sections[8],
                                                    sections[9]});
    if (!pack.ok()) {
      ++refused;
      continue;
    }
    const Engine engine = Must(Engine::Create(*std::move(pack)));
    EXPECT_FALSE(Families(engine, {}).Of("tala").empty());
    answered += engine.Retrieve("talaspilotanill", {.top = 9}).ok() &&
                engine.Derive({"tala", "AGENT"}).ok();
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(answered, 100);
}

}  // namespace
}  // namespace wordkin
