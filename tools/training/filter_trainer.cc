#include "tools/training/filter_trainer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "hybrid/ranking/path_features.h"

namespace wordkin {
namespace {

// The shares of the answers, by their worth, that may be hidden for a guess, and for a mark.
constexpr double kLostGuesses = 0.003;
constexpr double kLostMarks = 0.0012;
// A belief with this probability is an answer too.
constexpr float kLikely = 0.2F;
// One word in so many sets the least score.
constexpr size_t kHeldOutShare = 6;
constexpr int kEpochs = 3;
constexpr float kRate = 0.3F;
// Stored weights are steps of log-odds, counted from the lowest.
constexpr float kSteps = 16;
constexpr float kLowestWeight = -4.5F;
constexpr size_t kMarks = std::size(kJudgedMarks);

// For each letter of a word: its rows, and the marks of the paths that name its answers.
struct Lesson {
  std::vector<MarkRows> rows;
  std::vector<std::uint8_t> marks;
  std::vector<std::uint8_t> best_marks;  // Of the best answer alone.
  float worth = 0;
};

// The lightest path that writes the belief's words, or null.
const Lattice::Outline* PathOf(const TaughtWord::Belief& belief, const Lattice& lattice,
                               std::span<const std::uint64_t> keys) {
  const Lattice::Outline* lightest = nullptr;
  for (size_t i = 0; const Lattice::Outline& outline : lattice.search().outlines(0)) {
    if (keys[i++] == belief.letters && (lightest == nullptr || outline.weight < lightest->weight))
      lightest = &outline;
  }
  return lightest;
}

Lesson MakeLesson(const TaughtWord& taught, const NarrowSearch& search,
                  std::span<const std::uint64_t> keys) {
  const std::vector<std::uint8_t> none(taught.word.folded.size());
  Lesson lesson{.marks = none, .best_marks = none, .worth = taught.Worth()};
  SetMarkRows(search.state.candidates, lesson.rows);
  for (std::vector<std::uint8_t> marks = none; const auto& beliefs : taught.beliefs) {
    for (const TaughtWord::Belief& belief : beliefs) {
      if (&belief != beliefs.data() && belief.probability < kLikely) break;
      const Lattice::Outline* path = PathOf(belief, search.lattice, keys);
      if (path == nullptr) continue;
      search.lattice.search().MarksOf(*path, marks);
      std::ranges::transform(marks, lesson.marks, lesson.marks.begin(), std::bit_or());
      if (&belief == taught.beliefs[Index(System::kHybrid)].data()) lesson.best_marks = marks;
    }
  }
  return lesson;
}

// Logistic regression by AdaGrad, for one of kJudgedMarks. It adds its bits to the rows.
void Learn(std::span<const Lesson> lessons, size_t mark, std::span<std::uint32_t> rows) {
  std::vector<float> weights(kMarkRows), squares(kMarkRows, 0.1F);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    for (const Lesson& lesson : lessons) {
      for (size_t at = 0; at < lesson.rows.size(); ++at) {
        float score = 0;
        for (const std::uint16_t row : lesson.rows[at]) score += weights[row];
        const float slope =
            1 / (1 + std::exp(-score)) - ((lesson.marks[at] & kJudgedMarks[mark]) != 0 ? 1.0F : 0);
        if (std::abs(slope) < 1e-4F) continue;
        for (const std::uint16_t row : lesson.rows[at]) {
          const float step = kRate * slope / std::sqrt(squares[row] += slope * slope);
          weights[row] = std::clamp(weights[row] - step, kLowestWeight,
                                    kLowestWeight + kHeaviestMark / kSteps);
        }
      }
    }
  }
  for (size_t row = 0; row < kMarkRows; ++row)
    rows[row] |= std::lround((weights[row] - kLowestWeight) * kSteps) << (kMarkBits * mark);
}

std::uint32_t LeastScore(std::span<const Lesson> lessons, std::span<const std::uint32_t> rows) {
  std::array<double, 1 << kMarkBits> worths{};  // By the lowest score that an answer needs.
  for (const Lesson& lesson : lessons) {
    std::uint32_t lowest = worths.size() - 1;
    for (size_t at = 0; at < lesson.rows.size(); ++at) {
      for (size_t mark = 0; mark < kMarks; ++mark) {
        if ((lesson.best_marks[at] & kJudgedMarks[mark]) != 0)
          lowest = std::min(lowest, MarkScore(rows, lesson.rows[at], mark));
      }
    }
    worths[lowest] += lesson.worth;
  }
  std::partial_sum(worths.begin(), worths.end(), worths.begin());
  return std::ranges::lower_bound(worths, kLostMarks * worths.back()) - worths.begin();
}

std::vector<std::uint32_t> TrainMarks(std::span<const Lesson> lessons) {
  const size_t held_out = lessons.size() / kHeldOutShare;
  std::vector<std::uint32_t> rows(kMarkRows + 1);
  for (size_t mark = 0; mark < kMarks; ++mark) Learn(lessons.subspan(held_out), mark, rows);
  rows.back() = LeastScore(lessons.first(held_out), rows);
  return rows;
}

// Of one rule.
struct Guesses {
  std::uint32_t key = 0;
  double tried = 0;
  double won = 0;  // By worth.
};

// Those that win least for each try go first.
std::vector<std::uint32_t> NotGuessing(std::vector<Guesses> rules, double worth) {
  std::erase_if(rules, [](const Guesses& rule) { return rule.tried == 0; });
  std::ranges::stable_sort(rules, {}, [](const Guesses& rule) { return rule.won / rule.tried; });
  std::vector<std::uint32_t> keys;
  for (double left = kLostGuesses * worth; const Guesses& rule : rules) {
    left -= rule.won;
    if (left < 0) break;
    keys.push_back(rule.key);
  }
  return keys;
}

}  // namespace

void TrainFilter(const Pack& pack, Task task, std::span<const TaughtWord> words,
                 TrainedPaths& paths) {
  std::vector<Guesses> guesses;
  for (int rule = 0; rule < std::ssize(pack.grammar.rules()); ++rule)
    guesses.push_back({RuleKey(pack.grammar, rule)});
  NarrowSearch search(pack);
  std::vector<std::uint64_t> keys;
  std::vector<Lesson> lessons;
  double worth = 0;
  for (const TaughtWord& taught : words) {
    if (!search.Run(taught, nullptr) || !search.SpellAll(keys)) continue;
    worth += taught.Worth();
    for (const Lattice::Outline& outline : search.lattice.search().outlines(0))
      guesses[RuleOf(outline.tag)].tried += outline.last.known ? 0 : 1;
    for (const auto& beliefs : taught.beliefs) {
      const Lattice::Outline* path = PathOf(beliefs[0], search.lattice, keys);
      if (path != nullptr && !path->last.known)
        guesses[RuleOf(path->tag)].won += taught.Worth() / 2;
    }
    if (task == Task::kRetrieve) lessons.push_back(MakeLesson(taught, search, keys));
  }
  paths.not_guessing = NotGuessing(std::move(guesses), worth);
  if (task == Task::kRetrieve) paths.marks = TrainMarks(lessons);
}

}  // namespace wordkin
