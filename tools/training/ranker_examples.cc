#include "tools/training/ranker_examples.h"

#include <algorithm>
#include <numeric>
#include <optional>

#include "absl/status/status_macros.h"
#include "hybrid/pipeline/proposals.h"
#include "hybrid/ranking/features.h"
#include "neural/int8.h"

namespace wordkin {
namespace {

bool IsRight(const Candidates& candidates, const Candidate& candidate, const Example& example) {
  std::vector<Letters> words;
  for (const Member& member : candidate.members) words.push_back(candidates.Spell(member));
  return std::ranges::count(example.answers, words) > 0;
}

// Ends the contest with "none of these", which wins if nothing else does.
std::vector<RankerExample::Choice> MakeContest(const Candidates& candidates, const Example& example,
                                               std::span<const Scored> entrants,
                                               const auto& features) {
  std::vector<RankerExample::Choice> choices;
  bool solved = false;
  for (const auto& [index, score] : entrants) {
    const Candidate& candidate = candidates.all()[index];
    choices.push_back(
        {static_cast<int>(index), {}, Prior(&candidate), IsRight(candidates, candidate, example)});
    choices.back().extra = Copy(features(&candidate, score));
    solved |= choices.back().right;
  }
  choices.push_back({static_cast<int>(candidates.all().size()), {}, Prior(nullptr), !solved});
  choices.back().extra = Copy(features(nullptr, 0));
  return choices;
}

}  // namespace

absl::Status CollectRankerExamples(const Grammar& grammar, const Lexicon& lexicon,
                                   const Model* network, std::span<const Example> examples,
                                   int fold, Contests& contests) {
  const Vocabulary* vocabulary = network == nullptr ? nullptr : &network->architecture.vocabulary;
  const std::unique_ptr<Backend> backend = network == nullptr ? nullptr : NewInt8Backend(*network);
  std::optional<Search> search;
  if (backend) search.emplace(*vocabulary, *backend);
  const Constraint in_lexicon = InLexicon(grammar, lexicon);
  Candidates candidates(grammar, lexicon, vocabulary);
  Candidates::Scratch scratch;
  Featurizer features(grammar);
  ScoreRequest request;
  std::vector<Scored> scored;
  for (const Example& example : examples) {
    if (example.fold != fold) continue;
    candidates.Reset(example.input, example.slot);
    ABSL_RETURN_IF_ERROR(candidates.AddLattice(scratch));
    std::vector<size_t> lattice(candidates.all().size());
    std::iota(lattice.begin(), lattice.end(), 0);
    if (search) {
      Ask(candidates, lattice, 0, DeepestThreshold(candidates.task()), request);
      search->Start(std::array{QueryOf(candidates)});
      search->Run(std::array{&request}, in_lexicon);
      AddProposals(request, lattice, kMaxProposals, candidates, scored);
    } else {
      scored.clear();
      for (const size_t index : lattice) scored.push_back({index});
    }

    RankerExample& lesson = contests[Index(candidates.task())].emplace_back();
    lesson.weight = example.weight;
    lesson.family = example.family;
    features.Look(candidates);
    lesson.shared = Copy(features.OfWord());
    for (const Candidate& candidate : candidates.all()) {
      lesson.candidates.push_back(Copy(features.OfCandidate(&candidate)));
    }
    lesson.candidates.push_back(Copy(features.OfCandidate(nullptr)));
    lesson.contests.push_back(MakeContest(
        candidates, example, std::span(scored).first(lattice.size()),
        [&](const Candidate* candidate, float) { return features.OfNoNetwork(candidate); }));
    if (!search) continue;
    const float best = std::ranges::max(scored, {}, &Scored::score).score;
    lesson.contests.push_back(
        MakeContest(candidates, example, scored, [&](const Candidate* candidate, float score) {
          return features.OfNetwork(candidate, request, score, best);
        }));
  }
  return absl::OkStatus();
}

}  // namespace wordkin
