#include "hybrid/pipeline/rank.h"

#include <algorithm>
#include <cmath>

#include "hybrid/pipeline/casing.h"
#include "hybrid/ranking/untrained.h"

namespace wordkin {
namespace {

// A false split of a common word is the worst mistake, so a split has to win by this much.
constexpr float kSplitMargin = 0.7F;
constexpr int kCommonWord = 4 * kZipfSteps;
// The combiner has seen no word like the user's, which has no kin in the lexicon, and mistrusts it.
// So a candidate gets this much if it explains a new word by such words alone.
constexpr float kKnownWordsMargin = 2;

// Grows, and never shrinks: to set a sum anew would take longer than to compute it.
std::span<Ranker::Sum> AtLeast(size_t size, std::vector<Ranker::Sum>& sums) {
  if (sums.size() < size) sums.resize(size);
  return std::span(sums).first(size);
}

}  // namespace

float Margin(const Candidates& candidates, const Candidate& candidate) {
  const Entry* entry = candidates.self.entry;
  if (entry == nullptr && candidates.lexicon.added() != nullptr) {
    const auto is_added = [&](const Member& each) {
      return IsAdded(candidates.lexicon, each.entry);
    };
    return std::ranges::all_of(candidate.members, is_added) ? kKnownWordsMargin : 0;
  }
  const bool common = entry != nullptr && entry->frequency >= kCommonWord;
  return common && candidate.word_class == WordClass::kUnmotivated ? kSplitMargin : 0;
}

float Combiner::Rank(const Candidates& candidates, std::vector<Scored>& ranking) {
  scores_.resize(ranking.size() + 1);
  if (const auto& combiner = pack_.combiners[Index(candidates.task)]) {
    combiner->Score(std::span(finished_).first(scores_.size()), scores_.data());
  } else {
    for (size_t i = 0; i < scores_.size(); ++i) {
      const Candidate* candidate = i < ranking.size() ? &candidates.all[ranking[i].index] : nullptr;
      scores_[i] = UntrainedScore(candidates, candidate);
    }
  }
  for (size_t i = 0; i < ranking.size(); ++i) {
    const Candidate& candidate = candidates.all[ranking[i].index];
    ranking[i].score = scores_[i] + Prior(&candidate) + Margin(candidates, candidate);
  }
  std::ranges::sort(ranking, [](const Scored& a, const Scored& b) {
    return a.score != b.score ? a.score > b.score : a.index < b.index;
  });
  const float best = std::max(ranking[0].score, scores_.back());
  const float none = std::exp(scores_.back() - best);
  float total = none;
  for (Scored& each : ranking) total += each.score = std::exp(each.score - best);
  for (Scored& each : ranking) each.score /= total;
  return none / total;
}

void Combiner::RankByRules(System system, WordState& state) {
  const auto& combiner = pack_.combiners[Index(state.candidates.task)];
  const std::vector<Candidate>& all = state.candidates.all;
  const std::span sums = AtLeast(all.size() + 1, unfinished_);
  AtLeast(sums.size(), finished_);
  features_.Look(state.candidates);
  Ranker::Sum shared;
  if (combiner) combiner->Add(features_.OfWord(), shared, shared);
  for (size_t i = 0; combiner && i < sums.size(); ++i) {
    const Candidate* candidate = i < all.size() ? &all[i] : nullptr;
    combiner->Add(features_.OfCandidate(candidate), shared, sums[i]);
    combiner->Add(features_.OfNoNetwork(candidate), sums[i], finished_[i]);
  }
  for (size_t i = 0; i < all.size(); ++i) state.by_rules.push_back({i});
  state.doubt = Rank(state.candidates, state.by_rules);
  state.ranking = state.by_rules;
  if (system != System::kHybrid) return;
  state.sums.assign({shared, sums.back()});
  state.shortlist.clear();
  for (const auto& [index, probability] : state.by_rules) {
    if (probability < kShortlisted && state.top == 1 && !state.shortlist.empty()) break;
    state.shortlist.push_back(index);
    state.sums.push_back(sums[index]);
  }
}

void Combiner::RankWithNetwork(const ScoreRequest& request, WordState& state) {
  const Ranker& combiner = *pack_.combiners[Index(state.candidates.task)];
  const std::span kept(state.sums);
  std::vector<Scored>& ranking = state.ranking = state.by_network;
  const std::span finished = AtLeast(ranking.size() + 1, finished_);
  const float best = std::ranges::max(ranking, {}, &Scored::score).score;
  bool looked = false;
  for (size_t i = 0; i < ranking.size(); ++i) {
    const Candidate* candidate = &state.candidates.all[ranking[i].index];
    const bool summed = i < request.scores.size() && i + 2 < kept.size();
    if (!summed) {
      if (!std::exchange(looked, true)) features_.Look(state.candidates);
      combiner.Add(features_.OfCandidate(candidate), kept[0], finished[i]);
    }
    combiner.Add(features_.OfNetwork(candidate, request, ranking[i].score, best),
                 summed ? kept[i + 2] : finished[i], finished[i]);
  }
  combiner.Add(features_.OfNetwork(nullptr, request, 0, best), kept[1], finished.back());
  Rank(state.candidates, ranking);
}

}  // namespace wordkin
