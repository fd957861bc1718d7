#include "tools/training/teacher.h"

#include <tbb/parallel_for.h>

#include "absl/status/status_macros.h"
#include "hybrid/pipeline/pipeline_pool.h"

namespace wordkin {
namespace {

constexpr float kNegligible = 0.002F;

TaughtWord::Belief BeliefIn(const Candidate& candidate, float probability) {
  absl::InlinedVector<LettersView, kMaxParents> words;
  std::uint32_t cases = 0;
  for (const Member& member : candidate.members) {
    words.push_back(member.folded);
    cases = 2 * cases + (member.upper ? 1 : 0);
  }
  return {LettersKey(words), cases, probability};
}

}  // namespace

std::uint64_t LettersKey(std::span<const LettersView> words) {
  std::uint64_t key = 0;
  for (const LettersView word : words) key = Mix(key, word);
  return key;
}

float TaughtWord::Of(System system, const Candidate& candidate) const {
  const Belief own = BeliefIn(candidate, 0);
  for (const Belief& belief : beliefs[Index(system)]) {
    if (belief.letters == own.letters && belief.cases == own.cases) return belief.probability;
  }
  return 0;
}

// The later stages learned from words like the training words. On odd entries of the lexicon they
// are sure and often wrong.
float TaughtWord::Worth() const {
  constexpr float kBySource[] = {1, 1, 0.5F, 0.1F, 0.05F, 0.1F, 0.01F};
  return kBySource[Index(source)] * std::min(2.0F, 10 / static_cast<float>(word.folded.size()));
}

absl::StatusOr<std::vector<TaughtWord>> Teach(const Pack& pack, Task task,
                                              std::span<const UnlabelledWord> words) {
  ABSL_ASSIGN_OR_RETURN(const auto pool, PipelinePool::Create(pack, {}));
  std::vector<TaughtWord> taught(words.size());
  tbb::parallel_for(size_t{0}, words.size(), pool->batch_size(), [&](size_t begin) {
    std::vector<Cell> cells;
    for (const auto& [word, slot, source] :
         words.subspan(begin, std::min(pool->batch_size(), words.size() - begin))) {
      cells.push_back({word});
      if (slot >= 0) cells.back().slot = pack.grammar.slots()[slot];
    }
    pool->Run({pack, nullptr, task, {.core = false, .narrow = false}}, cells,
              [&](size_t i, const WordState& state) {
                if (!state.status.ok() || state.ranking.empty()) return;
                TaughtWord& own = taught[begin + i] = {state.word, state.candidates.slot,
                                                       words[begin + i].source};
                for (const System system : {System::kHybrid, System::kFst}) {
                  std::vector<TaughtWord::Belief>& beliefs = own.beliefs[Index(system)];
                  for (const auto& [index, probability] :
                       system == System::kFst ? state.by_rules : state.ranking) {
                    if (beliefs.empty() || probability > kNegligible)
                      beliefs.push_back(BeliefIn(state.candidates.all[index], probability));
                  }
                }
              });
  });
  std::erase_if(taught, [](const TaughtWord& each) { return each.word.letters.empty(); });
  return taught;
}

}  // namespace wordkin
