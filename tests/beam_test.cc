// The beam against a plain list that is searched and sorted at every step.
#include "hybrid/pipeline/beam.h"

#include "tests/support.h"

namespace wordkin {
namespace {

constexpr float kWidth = 4;

void AddPlainly(Candidate candidate, std::vector<Candidate>& all) {
  const auto twin = std::ranges::find_if(
      all, [&](const Candidate& each) { return HaveSameWords(each, candidate); });
  if (twin != all.end()) {
    candidate.paths = ++twin->paths;
    if (twin->cost <= candidate.cost) return;
    all.erase(twin);
  }
  if (!all.empty() && candidate.cost > all[0].cost + kWidth) return;
  all.push_back(candidate);
  std::ranges::stable_sort(all, {}, &Candidate::cost);
  int left = candidate.word_class == WordClass::kCompound ? 6 : 14;
  std::erase_if(all, [&](const Candidate& each) {
    return each.word_class == candidate.word_class && left-- <= 0;
  });
}

TEST(Beam, KeepsWhatAPlainListKeeps) {
  std::mt19937 random(1);
  std::vector<Letters> words(40);
  for (Letters& word : words) word = RandomWord(random, U"ab", 1, 5);
  Beam beam;
  for (int round = 0; round < 100; ++round) {
    beam.Reset(kWidth);
    std::vector<Candidate> expected, found;
    for (int path = 0; path < 2 * round; ++path) {
      Candidate candidate{.rule = path, .cost = static_cast<float>(random() % 14) / 2};
      candidate.members.resize(1 + random() % 2, {words[random() % words.size()]});
      candidate.word_class = ClassByParents(candidate.members.size());
      AddPlainly(candidate, expected);
      if (beam.Admit(candidate)) beam.Insert(candidate);
    }
    beam.MoveTo(found);
    while (!expected.empty() && expected.back().cost > expected[0].cost + kWidth)
      expected.pop_back();
    const auto facts = [](const Candidate& each) { return std::pair(each.rule, each.paths); };
    ASSERT_TRUE(std::ranges::equal(found, expected, {}, facts, facts)) << round;
  }
}

}  // namespace
}  // namespace wordkin
