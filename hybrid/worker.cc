#include "hybrid/worker.h"

#include <algorithm>
#include <cmath>

#include "absl/container/flat_hash_set.h"
#include "hybrid/features.h"

namespace wordkin {
namespace {

// A false split of a common word is the worst mistake, so a split has to win by this much.
constexpr float kSplitMargin = 0.7F;
constexpr int kCommonWord = 4 * kZipfSteps;
// The network scores the candidates to which rules and lexicon give at least this probability.
constexpr float kShortlisted = 0.01F;
// It looks for proposals whose probability, times that of the rules having failed, reaches this.
constexpr float kWorthProposing = 5e-4F;
// A list of more than kLongList answers is worth a search this deep, which takes three times as
// long.
constexpr int kLongList = 10;
constexpr float kExhaustiveThreshold = -12;
constexpr size_t kMaxExhaustiveProposals = 40;
// The network alone searches ever deeper until it has enough answers.
constexpr float kThresholds[] = {-2, -4.5F, -7, -9.5F};

// Turns scores into probabilities, best first, and returns the share that is left for `none`.
float Normalize(std::vector<Scored>& ranking, float none) {
  std::ranges::sort(ranking, [](const Scored& a, const Scored& b) {
    return a.score != b.score ? a.score > b.score : a.index < b.index;
  });
  const float best = std::max(ranking[0].score, none);
  float total = std::exp(none - best);
  for (Scored& each : ranking) total += each.score = std::exp(each.score - best);
  for (Scored& each : ranking) each.score /= total;
  return std::exp(none - best) / total;
}

Answer DescribeGiven(Candidates& candidates, std::span<const Letters> parents) {
  const Letters output = ToOutput(candidates.word(), parents);
  const size_t index = candidates.AddProposal(output);
  Answer answer = candidates.Describe(candidates.all()[index]);
  for (size_t i = 0; i < answer.parents.size(); ++i) answer.parents[i].word = ToUtf8(parents[i]);
  answer.rule = "known";
  answer.confidence = 1;
  return answer;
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
  const Entry* entry = contest.candidates.self().entry;
  const bool favoured = candidate != nullptr && candidate->word_class == WordClass::kUnmotivated &&
                        entry != nullptr && entry->frequency >= kCommonWord;
  return Combiner(contest).Score(Extend(contest, sum)) + Prior(candidate) +
         (favoured ? kSplitMargin : 0);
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
  contest.doubt = Normalize(contest.ranking, score(nullptr, contest.none));
}

SearchRequest Worker::Shortlist(Contest& contest, Depth depth) const {
  float threshold = DeepestThreshold(contest.candidates.task());
  if (depth != kQuick) {
    contest.shortlist = AllIndices(contest.candidates);
    if (depth == kExhaustive) threshold = kExhaustiveThreshold;
  } else {
    contest.shortlist.clear();
    for (const auto& [index, probability] : contest.ranking) {
      if (probability < kShortlisted && !contest.shortlist.empty()) break;
      contest.shortlist.push_back(index);
    }
    threshold = std::clamp(std::log(kWorthProposing / contest.doubt), threshold, -1.0F);
  }
  return MakeRequest(contest.candidates, contest.shortlist, threshold);
}

void Worker::RankWithNetwork(std::span<Contest* const> contests, Depth depth) {
  std::vector<SearchRequest> requests;
  requests.reserve(contests.size());
  for (Contest* contest : contests) requests.push_back(Shortlist(*contest, depth));
  std::vector<SearchResult> results =
      Search(pack_.network.architecture.vocabulary, *session_, requests, InLexicon(pack_.lexicon));
  for (size_t i = 0; i < contests.size(); ++i) {
    contests[i]->results[depth] = std::move(results[i]);
    Rerank(*contests[i], depth);
  }
}

void Worker::Rerank(Contest& contest, Depth depth) {
  const SearchResult& result = contest.results[depth];
  std::vector<Scored> ranking =
      Absorb(result, contest.shortlist,
             depth == kExhaustive ? kMaxExhaustiveProposals : kMaxProposals, contest.candidates);
  SumNewCandidates(contest);
  const float best = std::ranges::max(ranking, {}, &Scored::score).score;
  const auto score = [&](const Candidate* candidate, float by_network, const Ranker::Sum& sum) {
    NetworkFeatures(candidate, result, by_network, best, features_);
    return Score(contest, candidate, sum);
  };
  for (Scored& each : ranking) {
    each.score = score(&contest.candidates.all()[each.index], each.score, contest.sums[each.index]);
  }
  Normalize(ranking, score(nullptr, 0, contest.none));
  if (depth != kQuick) {
    const Scored winner = contest.ranking[0];
    std::erase_if(ranking, [&](const Scored& each) { return each.index == winner.index; });
    ranking.insert(ranking.begin(), winner);
  }
  contest.ranking = std::move(ranking);
}

void Worker::Decode(std::vector<Contest*> contests, int top) {
  const Vocabulary& vocabulary = pack_.network.architecture.vocabulary;
  for (const float threshold : kThresholds) {
    std::vector<SearchRequest> requests;
    for (const Contest* contest : contests) {
      requests.push_back(MakeRequest(contest->candidates, {}, threshold));
    }
    std::vector<SearchResult> results = Search(vocabulary, *session_, requests, IsWellFormed);
    for (size_t i = 0; i < contests.size(); ++i)
      contests[i]->results[kFull] = std::move(results[i]);
    std::erase_if(contests, [top](const Contest* contest) {
      return std::cmp_greater_equal(contest->results[kFull].proposals.size(), top);
    });
  }
}

void Worker::Report(Contest& contest, System system, int top) const {
  Candidates& candidates = contest.candidates;
  if (system == System::kNeural) {
    SearchResult& result = contest.results[kFull];
    if (result.proposals.empty()) {
      result.proposals.push_back(
          {ToOutput(candidates.word(), {&candidates.word().letters, 1}), kLowestScore});
    }
    contest.ranking = Absorb(result, {}, top, candidates);
    for (Scored& each : contest.ranking) each.score = std::exp(each.score);
  }
  absl::InlinedVector<float, 16> confidences;
  for (const Scored& each : contest.ranking) confidences.push_back(each.score * contest.certainty);
  pack_.calibrations[Index(candidates.task())][Index(system)].Apply(confidences);
  std::vector<Answer> answers;
  // Two candidates can be spelt alike, as when their first letter has no case.
  absl::flat_hash_set<std::string> texts;
  for (size_t i = 0; i < confidences.size() && std::cmp_less(answers.size(), top); ++i) {
    Answer answer = candidates.Describe(candidates.all()[contest.ranking[i].index]);
    answer.confidence = confidences[i];
    if (top == 1 || texts.insert(AnswerText(candidates.task(), answer)).second)
      answers.push_back(std::move(answer));
  }
  *contest.answers = std::move(answers);
}

void Worker::Run(std::span<Job> jobs, System system, int top) {
  std::vector<Contest*> contests;
  for (Job& job : jobs) {
    if (contests.size() == contests_.size()) contests_.emplace_back(pack_);
    Contest& contest = contests_[contests.size()];
    contest.candidates.Reset(std::move(job.word), job.slot);
    if (!job.parents.empty()) {
      *job.answers = {DescribeGiven(contest.candidates, job.parents)};
      continue;
    }
    contest.answers = job.answers;
    contest.certainty = job.certainty;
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
  if (system == System::kHybrid) RankWithNetwork(contests, kQuick);
  if (system == System::kHybrid && top > 1)
    RankWithNetwork(contests, top > kLongList ? kExhaustive : kFull);
  if (system == System::kNeural) Decode(contests, top);
  for (Contest* contest : contests) Report(*contest, system, top);
}

}  // namespace wordkin
