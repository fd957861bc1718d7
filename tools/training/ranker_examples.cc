#include "tools/training/ranker_examples.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "hybrid/pipeline/pipeline_pool.h"

namespace wordkin {
namespace {

bool IsRight(const Candidates& candidates, const Candidate& candidate, const Example& example) {
  std::vector<Letters> words;
  for (const Member& member : candidate.members)
    words.push_back(Generator::For(candidates.task).Spell(candidates, member));
  return std::ranges::count(example.answers, words) > 0;
}

// They end with "none of these", which wins if nothing else does.
std::vector<RankerExample::Choice> MakeChoices(const Candidates& candidates, const Example& example,
                                               std::vector<Scored> ranked, const auto& features) {
  std::ranges::sort(ranked, {}, &Scored::index);
  std::vector<RankerExample::Choice> choices;
  bool solved = false;
  for (const auto& [index, score] : ranked) {
    const Candidate& candidate = candidates.all[index];
    choices.push_back({static_cast<int>(index), Copy(features(&candidate, score)),
                       Prior(&candidate), IsRight(candidates, candidate, example)});
    solved |= choices.back().right;
  }
  choices.push_back({static_cast<int>(candidates.all.size()), Copy(features(nullptr, 0)),
                     Prior(nullptr), !solved});
  return choices;
}

RankerExample ToRankerExample(const WordState& state, const Example& example,
                              Featurizer& features) {
  const Candidates& candidates = state.candidates;
  features.Look(candidates);
  RankerExample lesson{
      .shared = Copy(features.OfWord()), .weight = example.weight, .family = example.family};
  for (const Candidate& candidate : candidates.all)
    lesson.candidates.push_back(Copy(features.OfCandidate(&candidate)));
  lesson.candidates.push_back(Copy(features.OfCandidate(nullptr)));
  lesson.rankings.push_back(MakeChoices(
      candidates, example, state.by_rules,
      [&](const Candidate* candidate, float) { return features.OfNoNetwork(candidate); }));
  if (state.by_network.empty()) return lesson;
  const float best = std::ranges::max(state.by_network, {}, &Scored::score).score;
  lesson.rankings.push_back(MakeChoices(
      candidates, example, state.by_network, [&](const Candidate* candidate, float score) {
        return features.OfNetwork(candidate, state.requests[1], score, best);
      }));
  return lesson;
}

}  // namespace

absl::Status CollectRankerExamples(const Pack& pack, std::span<const Example> examples, int fold,
                                   RankerExamples& collected) {
  ABSL_ASSIGN_OR_RETURN(const auto pool, PipelinePool::Create(pack, {}));
  const Options options{.system = pack.network ? System::kHybrid : System::kFst,
                        .top = kLongList,
                        .lemmas = true,
                        .core = false};
  Featurizer features(pack.grammar);
  absl::Status status;
  for (const Task task : {Task::kRetrieve, Task::kDerive}) {
    std::vector<const Example*> own;
    for (const Example& example : examples) {
      if (example.fold == fold && (example.slot < 0) == (task == Task::kRetrieve))
        own.push_back(&example);
    }
    std::vector<std::string> words;
    for (const Example* example : own) words.push_back(ToUtf8(example->input.letters));
    std::vector<Cell> cells;
    for (size_t i = 0; i < own.size(); ++i) {
      cells.push_back({words[i]});
      if (task == Task::kDerive) cells.back().slot = pack.grammar.slots()[own[i]->slot];
    }
    pool->Run({pack, nullptr, task, options, Request::Purpose::kTraining}, cells,
              [&](size_t i, const WordState& state) {
                status.Update(state.status);
                if (state.status.ok())
                  collected[Index(task)].push_back(ToRankerExample(state, *own[i], features));
              });
  }
  return status;
}

}  // namespace wordkin
