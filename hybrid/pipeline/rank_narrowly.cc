#include "hybrid/pipeline/rank_narrowly.h"

#include <algorithm>
#include <cmath>

#include "hybrid/pipeline/rank.h"

namespace wordkin {

size_t ToProbabilities(std::span<float> scores) {
  const size_t winner = std::ranges::max_element(scores.first(scores.size() - 1)) - scores.begin();
  const float best = std::max(scores[winner], scores.back());
  float total = 0;
  for (float& score : scores) total += score = std::exp(score - best);
  for (float& score : scores) score /= total;
  return winner;
}

void SetAside(const Scored& winner, WordState& state) {
  auto& [candidate, probability, text] =
      state.sure.emplace(WordState::Sure{state.candidates.all[winner.index], winner.score});
  for (const Member& member : candidate.members)
    text.insert(text.end(), member.folded.begin(), member.folded.end());
  for (const char32_t* next = text.data(); Member& member : candidate.members) {
    member.folded = {next, member.folded.size()};
    next += member.folded.size();
  }
}

void PutSureFirst(WordState& state) {
  const auto& [candidate, probability, text] = *state.sure;
  const size_t index = state.candidates.AddNew(candidate);
  state.candidates.all[index] = candidate;
  std::vector<Scored>& ranking = state.ranking;
  const auto twin = std::ranges::find(ranking, index, &Scored::index);
  const float left = 1 - (twin == ranking.end() ? 0 : twin->score);
  if (twin != ranking.end()) ranking.erase(twin);
  for (Scored& each : ranking)
    each.score *= (1 - probability) / std::max({left, each.score, 1e-9F});
  std::ranges::stable_sort(ranking, std::greater(), &Scored::score);
  ranking.insert(ranking.begin(), {index, probability});
}

bool NarrowStages::Prepare(Lattice& lattice, size_t word, Candidates& candidates) {
  // Too few words have such a sign for the ranker to learn about it.
  const auto is_sign = [](char32_t letter) {
    return !IsAlphanumeric(letter) && letter != '-' && letter != '\'';
  };
  if (std::ranges::any_of(candidates.word.folded, is_sign)) return false;
  const PathSelector::Selection selection = selector_.Select(candidates, lattice.search(), word);
  if (selection.is_new || !lattice.Spell(word, selection.outlines).ok()) return false;
  pruner_.Prune(lattice, candidates);
  const std::span all(candidates.all);
  if (all.empty() || all.size() >= KeyLists::kMaxCandidates ||
      std::ranges::any_of(all, &Candidate::exception))
    return false;
  features_.OfCandidates(candidates, selection, keys_);
  for (size_t i = 0; i < all.size(); ++i) priors_[i] = Prior(&all[i]) + Margin(candidates, all[i]);
  priors_[all.size()] = Prior(nullptr);
  return true;
}

std::optional<Scored> NarrowStages::Decide(const NarrowModel::Stage& stage) {
  std::array<float, KeyLists::kMaxCandidates> buffer{};
  const std::span scores = std::span(buffer).first(priors().size());
  stage.ranker.Score(keys_, scores.data());
  for (size_t i = 0; i < scores.size(); ++i) scores[i] += priors_[i];
  const size_t winner = ToProbabilities(scores);
  if (scores[winner] < kCertain) {
    features_.OfChoice(keys_, winner, scores, gate_keys_);
    float gain = 0;
    stage.gate.Score(gate_keys_, &gain);
    if (gain > stage.threshold) return std::nullopt;
  }
  return Scored{winner, scores[winner]};
}

}  // namespace wordkin
