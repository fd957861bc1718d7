#include "hybrid/worker.h"

#include <algorithm>
#include <cmath>

#include "hybrid/features.h"

namespace wordkin {
namespace {

// The network scores the candidates to which rules and lexicon give at least this probability.
const float kShortlisted = getenv("SL") ? atof(getenv("SL")) : 0.003F;
// The network alone searches ever deeper until it has enough answers.
constexpr float kThresholds[] = {-2, -4.5F, -7, -9.5F};

void SortBestFirst(std::span<Scored> ranking) {
  std::ranges::sort(ranking, [](const Scored& a, const Scored& b) {
    return a.score != b.score ? a.score > b.score : a.index < b.index;
  });
}

// Turns scores into probabilities that leave a share for `none`.
void Normalize(std::vector<Scored>& ranking, float none) {
  SortBestFirst(ranking);
  const float best = std::max(ranking[0].score, none);
  float total = std::exp(none - best);
  for (Scored& each : ranking) total += each.score = std::exp(each.score - best);
  for (Scored& each : ranking) each.score /= total;
}

}  // namespace

const Ranker& Worker::Combiner(const Contest& contest) const {
  return pack_.combiners[Index(contest.candidates.task())];
}

Ranker::Sum Worker::Extend(const Contest& contest, Ranker::Sum sum) {
  Combiner(contest).Add(features_, sum);
  features_.clear();
  return sum;
}

float Worker::Score(const Contest& contest, const Candidate* candidate, const Ranker::Sum& sum) {
  return Combiner(contest).Score(Extend(contest, sum)) + Prior(candidate);
}

void Worker::SumNewCandidates(Contest& contest) {
  for (const Candidate& candidate :
       std::span(contest.candidates.all()).subspan(contest.sums.size())) {
    CandidateFeatures(contest.candidates, &candidate, features_);
    contest.sums.push_back(Extend(contest, contest.shared));
  }
}

void Worker::RankByRules(Contest& contest) {
  WordFeatures(contest.candidates, features_);
  contest.shared = Extend(contest, {});
  CandidateFeatures(contest.candidates, nullptr, features_);
  contest.none = Extend(contest, contest.shared);
  contest.sums.clear();
  SumNewCandidates(contest);
  const auto score = [&](const Candidate* candidate, const Ranker::Sum& sum) {
    NoNetworkFeatures(candidate, features_);
    return Score(contest, candidate, sum);
  };
  for (size_t i = 0; i < contest.sums.size(); ++i) {
    contest.ranking.push_back({i, score(&contest.candidates.all()[i], contest.sums[i])});
  }
  Normalize(contest.ranking, score(nullptr, contest.none));
}

void Worker::RankWithNetwork(std::span<Contest* const> contests) {
  const Vocabulary& vocabulary = pack_.network.architecture.vocabulary;
  std::vector<SearchRequest> requests;
  requests.reserve(contests.size());
  for (Contest* contest : contests) {
    contest->shortlist.clear();
    for (const auto& [index, probability] : contest->ranking) {
      if (probability < kShortlisted && !contest->shortlist.empty()) break;
      contest->shortlist.push_back(index);
    }
    requests.push_back(MakeRequest(vocabulary, contest->candidates, contest->shortlist));
  }
  std::vector<SearchResult> results =
      Search(vocabulary, *session_, requests, LexicalProposals(pack_.lexicon));
  for (size_t i = 0; i < contests.size(); ++i) {
    contests[i]->result = std::move(results[i]);
    Rerank(*contests[i]);
  }
}

void Worker::Rerank(Contest& contest) {
  std::vector<Scored> ranking = Absorb(contest.result, contest.shortlist, contest.candidates);
  SumNewCandidates(contest);
  const float best = std::ranges::max(ranking, {}, &Scored::score).score;
  const auto score = [&](const Candidate* candidate, float by_network, const Ranker::Sum& sum) {
    NetworkFeatures(candidate, contest.result, by_network, best, features_);
    return Score(contest, candidate, sum);
  };
  for (Scored& each : ranking) {
    each.score = score(&contest.candidates.all()[each.index], each.score, contest.sums[each.index]);
  }
  Normalize(ranking, score(nullptr, 0, contest.none));
  // Candidates that the network never saw keep their small probabilities.
  const size_t scored = ranking.size();
  for (const Scored& each : contest.ranking) {
    if (std::ranges::count(std::span(ranking).first(scored), each.index, &Scored::index) == 0) {
      ranking.push_back({each.index, std::min(each.score, ranking[0].score / 2)});
    }
  }
  SortBestFirst(std::span(ranking).subspan(1));
  contest.ranking = std::move(ranking);
}

void Worker::Decode(std::vector<Contest*> contests, int top) {
  const Vocabulary& vocabulary = pack_.network.architecture.vocabulary;
  for (const float threshold : kThresholds) {
    std::vector<SearchRequest> requests;
    for (const Contest* contest : contests) {
      requests.push_back(MakeRequest(vocabulary, contest->candidates, {}));
    }
    std::vector<SearchResult> results =
        Search(vocabulary, *session_, requests, FreeProposals(threshold));
    for (size_t i = 0; i < contests.size(); ++i) contests[i]->result = std::move(results[i]);
    std::erase_if(contests, [top](const Contest* contest) {
      return std::cmp_greater_equal(contest->result.proposals.size(), top);
    });
  }
}

void Worker::Report(Contest& contest, System system, int top) const {
  Candidates& candidates = contest.candidates;
  if (system == System::kNeural) {
    if (contest.result.proposals.empty()) {
      contest.result.proposals.push_back(
          {ToOutput(candidates.word(), {&candidates.word().letters, 1}), kLowestScore});
    }
    contest.ranking = Absorb(contest.result, {}, candidates);
    for (Scored& each : contest.ranking) each.score = std::exp(each.score);
  }
  absl::InlinedVector<float, 16> confidences;
  for (const Scored& each : contest.ranking) confidences.push_back(each.score);
  pack_.calibrations[Index(candidates.task())][Index(system)].Apply(confidences);
  std::vector<Answer> answers;
  for (size_t i = 0; i < std::min<size_t>(top, confidences.size()); ++i) {
    answers.push_back(candidates.Describe(candidates.all()[contest.ranking[i].index]));
    answers.back().confidence = confidences[i];
  }
  *contest.answers = std::move(answers);
}

void Worker::Run(std::span<Job> jobs, System system, int top) {
  std::vector<Contest*> contests;
  for (Job& job : jobs) {
    if (contests.size() == contests_.size()) contests_.emplace_back(pack_);
    Contest& contest = contests_[contests.size()];
    contest.candidates.Reset(std::move(job.word), job.slot);
    contest.answers = job.answers;
    contest.ranking.clear();
    if (system != System::kNeural) {
      if (const absl::Status status = contest.candidates.AddLattice(); !status.ok()) {
        *job.answers = status;
        continue;
      }
      RankByRules(contest);
    }
    contests.push_back(&contest);
  }
  if (system == System::kHybrid) RankWithNetwork(contests);
  if (system == System::kNeural) Decode(contests, top);
  for (Contest* contest : contests) Report(*contest, system, top);
}

}  // namespace wordkin
