// tests/packs/version-1/toy.pack was trained on the invented language of tests/toy. It stands for
// the packs that users have stored, and must never be rebuilt.
#include "hybrid/pack.h"

#include "hybrid/engine.h"
#include "tests/support.h"
#include "text/sections.h"

namespace wordkin {
namespace {

using testing::HasSubstr;

std::filesystem::path Stored() { return SourcePath("tests/packs/version-1/toy.pack"); }

std::string OpeningError(std::string_view bytes) {
  return ErrorOf(Pack::Open(TempFolder().Write("toy.pack", bytes)));
}

TEST(Pack, Version1StillOpensAndAnswers) {
  const Engine engine = Must(Engine::Open(Stored()));
  for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
    const Answer answer = Must(engine.Derive({"pilota", "AGENT"}, {system}))[0];
    EXPECT_EQ(answer.word, "pilotako");
    EXPECT_GT(answer.confidence, 0.9);
    EXPECT_EQ(AnswerText(Task::kRetrieve, Must(engine.Retrieve("pilotanuk", {system}))[0]),
              "pilotan");
  }
}

TEST(Pack, AnyCutOrChangedByteIsAnError) {
  const std::string bytes = ReadFile(Stored());
  for (size_t at = 0; at < bytes.size(); at += 1 + at / 8) {
    EXPECT_THAT(OpeningError(bytes.substr(0, at)), HasSubstr("toy.pack: the pack is damaged"))
        << at;
    std::string changed = bytes;
    changed[at] ^= 1;
    EXPECT_THAT(OpeningError(changed), HasSubstr("toy.pack: the pack ")) << at;
  }
}

TEST(Pack, ALaterVersionIsNamed) {
  std::string bytes = ReadFile(Stored());
  bytes[16] = 2;
  EXPECT_THAT(OpeningError(bytes), HasSubstr("format version 2, and this wordkin reads version 1"));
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
    absl::StatusOr<Pack> pack = Pack::FromSections(
        {sections[0], sections[1], sections[2], {sections[3], sections[4]}, sections[5]});
    if (!pack.ok()) {
      ++refused;
      continue;
    }
    const Engine engine = Must(Engine::Create(*std::move(pack)));
    answered +=
        engine.Retrieve("talaspilotako", {.top = 9}).ok() && engine.Derive({"tala", "AGENT"}).ok();
  }
  EXPECT_GT(refused, 100);
  EXPECT_GT(answered, 100);
}

}  // namespace
}  // namespace wordkin
