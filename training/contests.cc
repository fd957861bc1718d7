#include "training/contests.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "hybrid/features.h"
#include "hybrid/proposals.h"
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
    features(&candidate, score, choices.back().extra);
    solved |= choices.back().right;
  }
  choices.push_back({static_cast<int>(candidates.all().size()), {}, Prior(nullptr), !solved});
  features(nullptr, 0, choices.back().extra);
  return choices;
}

}  // namespace

absl::Status CollectContests(const Grammar& grammar, const Lexicon& lexicon, const Model& network,
                             std::span<const Example> examples, int fold, Contests& contests) {
  const Vocabulary& vocabulary = network.architecture.vocabulary;
  const std::unique_ptr<Backend> backend = NewInt8Backend(network);
  const std::unique_ptr<Session> session = backend->NewSession();
  Candidates candidates(grammar, lexicon, vocabulary);
  for (const Example& example : examples) {
    if (example.fold != fold) continue;
    candidates.Reset(example.input, example.slot);
    ABSL_RETURN_IF_ERROR(candidates.AddLattice());
    const std::vector<size_t> lattice = AllIndices(candidates);
    const SearchRequest request =
        MakeRequest(candidates, lattice, DeepestThreshold(candidates.task()));
    const SearchResult result = Search(vocabulary, *session, {&request, 1}, InLexicon(lexicon))[0];
    const std::vector<Scored> scored = Absorb(result, lattice, kMaxProposals, candidates);
    const float best = std::ranges::max(scored, {}, &Scored::score).score;

    RankerExample& lesson = contests[Index(candidates.task())].emplace_back();
    lesson.weight = example.weight;
    lesson.family = example.family;
    WordFeatures(candidates, lesson.shared);
    for (const Candidate& candidate : candidates.all()) {
      CandidateFeatures(candidates, &candidate, lesson.candidates.emplace_back());
    }
    CandidateFeatures(candidates, nullptr, lesson.candidates.emplace_back());
    lesson.contests.push_back(MakeContest(candidates, example,
                                          std::span(scored).first(lattice.size()),
                                          [](const Candidate* candidate, float, Features& out) {
                                            NoNetworkFeatures(candidate, out);
                                          }));
    lesson.contests.push_back(MakeContest(
        candidates, example, scored, [&](const Candidate* candidate, float score, Features& out) {
          NetworkFeatures(candidate, result, score, best, out);
        }));
  }
  return absl::OkStatus();
}

}  // namespace wordkin
