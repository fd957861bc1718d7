// Packs that releases trained on German words of our own labelling, with the answers that those
// releases gave. A change to a feature, or to the choice of candidates, shows here. The packs and
// the answers must never be rebuilt; tests/packs/README.md says how they were made.

#include <ranges>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "hybrid/pack.h"
#include "hybrid/ranking/mark_features.h"
#include "tests/support.h"
#include "text/hash.h"

namespace wordkin {
namespace {

class Pinned : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, Pinned, testing::Values("release-0.4.0", "version-7"));

TEST_P(Pinned, AStoredPackAnswersAsItDid) {
  const std::filesystem::path folder = SourcePath("tests/packs") / GetParam();
  const Engine engine = Must(Engine::Open(folder / "de.pack"));
  const std::string table = ReadFile(folder / "answers.tsv");
  for (const System system : {System::kHybrid, System::kFst, System::kNeural}) {
    SCOPED_TRACE(kSystemNames[Index(system)]);
    int rows = 0, same = 0, near = 0;
    for (const std::string_view line : absl::StrSplit(table, '\n', absl::SkipEmpty())) {
      const std::vector<std::string_view> cells = absl::StrSplit(line, '\t');
      float confidence = 0;
      if (cells[0] != kSystemNames[Index(system)]) continue;
      ASSERT_TRUE(absl::SimpleAtof(cells.at(4), &confidence));
      const Task task = TaskOf(cells[2]);
      const Answer answer =
          Must(engine.Run(task, std::array{Cell{cells[1], cells[2]}}, {system})[0])[0];
      ++rows;
      same += AnswerText(task, answer) == cells[3] ? 1 : 0;
      // The network's scores depend on how its products are rounded.
      near += std::abs(answer.confidence - confidence) < (system == System::kFst ? 0.002 : 0.02)
                  ? 1
                  : 0;
    }
    EXPECT_GE(rows, 700);
    EXPECT_GE(same, (system == System::kNeural ? 0.97 : 0.99) * rows);
    EXPECT_GE(near, 0.97 * rows);
  }
}

// A change to one of these moves too few answers to show above.
TEST(PinnedMarks, HaveTheRowsThatVersion7Trained) {
  const Pack pack = Must(Pack::Open(SourcePath("tests/packs/version-7/de.pack")));
  Candidates candidates(pack.grammar, pack.lexicon);
  std::vector<MarkRows> rows;
  std::uint64_t hash = 0;
  for (const char* text : {"Krankenhausverwaltung", "unfreundlich", "Haustür", "Ei"}) {
    candidates.word = Must(Word::Parse(text));
    Locator locator;
    locator.Add(candidates.word.folded, /*both_ways=*/true, candidates.location);
    locator.Run(pack.lexicon);
    SetMarkRows(candidates, rows);
    for (const std::uint16_t row : rows | std::views::join) hash = Mix(hash, row);
  }
  EXPECT_EQ(hash, 14461277961600589765U);
}

}  // namespace
}  // namespace wordkin
