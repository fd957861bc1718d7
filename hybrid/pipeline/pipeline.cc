#include "hybrid/pipeline/pipeline.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/container/flat_hash_set.h"
#include "hybrid/ranking/untrained.h"

namespace wordkin {
namespace {

// A false split of a common word is the worst mistake, so a split has to win by this much.
constexpr float kSplitMargin = 0.7F;
constexpr int kCommonWord = 4 * kZipfSteps;
// The network scores the candidates to which rules and lexicon give at least this probability.
constexpr float kShortlisted = 0.01F;
// It looks for proposals whose probability, times that of the rules having failed, reaches this.
constexpr float kWorthProposing = 5e-4F;
// For more answers than kLongList.
constexpr float kExhaustiveThreshold = -12;
constexpr size_t kMaxExhaustiveProposals = 40;
// The network alone searches ever deeper until it has enough answers.
constexpr float kThresholds[] = {-2, -4.5F, -7, -9.5F};
// Rounding does not overturn a lead by this factor.
constexpr float kSafeLead = 1.5F;
// Nor does it move a score of the network further than this.
constexpr float kRounding = 0.15F;
// A GPU pads a batch to its longest word, so a batch of longer words than this gets fewer.
constexpr size_t kUsualLength = 64;

// Grows, and never shrinks: to set a sum anew would take longer than to compute it.
std::span<Ranker::Sum> AtLeast(size_t size, std::vector<Ranker::Sum>& sums) {
  if (sums.size() < size) sums.resize(size);
  return std::span(sums).first(size);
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

Pipeline::Pipeline(const Pack& pack, const Backend* backend, bool refereed)
    : pack_(pack),
      batch_size_(backend == nullptr ? 0 : backend->batch_size()),
      slack_(refereed ? kRounding : 0),
      in_lexicon_(InLexicon(pack.grammar, pack.lexicon)),
      features_(pack.grammar) {
  if (backend != nullptr) search_.emplace(pack.network->architecture.vocabulary, *backend);
}

const Ranker* Pipeline::Combiner(const Contest& contest) const {
  const std::optional<Ranker>& combiner = pack_.combiners[Index(contest.candidates.task())];
  return combiner ? &*combiner : nullptr;
}

void Pipeline::Note(Contest& contest, std::span<const Scored> scores,
                    std::optional<float> CandidateTrace::* field) {
  if (contest.job->traces == nullptr) return;
  contest.notes.resize(contest.candidates.all().size());
  for (const auto& [index, score] : scores) contest.notes[index].*field = score;
}

// Turns `finished_` into probabilities, best first, and returns the share of "none of these".
float Pipeline::Rank(const Contest& contest, std::vector<Scored>& ranking) {
  scores_.resize(ranking.size() + 1);
  if (const Ranker* combiner = Combiner(contest)) {
    combiner->Score(std::span(finished_).first(scores_.size()), scores_.data());
  } else {
    for (size_t i = 0; i < scores_.size(); ++i) {
      const Candidate* candidate =
          i < ranking.size() ? &contest.candidates.all()[ranking[i].index] : nullptr;
      scores_[i] = UntrainedScore(contest.candidates, candidate);
    }
  }
  const Entry* entry = contest.candidates.self().entry;
  const bool common = entry != nullptr && entry->frequency >= kCommonWord;
  for (size_t i = 0; i < ranking.size(); ++i) {
    const Candidate& candidate = contest.candidates.all()[ranking[i].index];
    const bool favoured = common && candidate.word_class == WordClass::kUnmotivated;
    ranking[i].score = scores_[i] + Prior(&candidate) + (favoured ? kSplitMargin : 0);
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

void Pipeline::RankByRules(Contest& contest, System system, int top) {
  const Ranker* combiner = Combiner(contest);
  const std::vector<Candidate>& all = contest.candidates.all();
  const std::span sums = AtLeast(all.size() + 1, unfinished_);
  AtLeast(sums.size(), finished_);
  features_.Look(contest.candidates);
  Ranker::Sum shared;
  if (combiner != nullptr) combiner->Add(features_.OfWord(), shared, shared);
  for (size_t i = 0; combiner != nullptr && i < sums.size(); ++i) {
    const Candidate* candidate = i < all.size() ? &all[i] : nullptr;
    combiner->Add(features_.OfCandidate(candidate), shared, sums[i]);
    combiner->Add(features_.OfNoNetwork(candidate), sums[i], finished_[i]);
  }
  for (size_t i = 0; i < all.size(); ++i) contest.ranking.push_back({i});
  contest.doubt = Rank(contest, contest.ranking);
  Note(contest, contest.ranking, &CandidateTrace::by_rules);
  if (system != System::kHybrid) return;
  contest.first_sum = sums_.size();
  sums_.push_back(shared);
  sums_.push_back(sums.back());
  contest.shortlist.clear();
  for (const auto& [index, probability] : contest.ranking) {
    if (probability < kShortlisted && top == 1 && !contest.shortlist.empty()) break;
    contest.shortlist.push_back(index);
    sums_.push_back(sums[index]);
  }
  contest.sums = sums_.size() - contest.first_sum;
}

void Pipeline::RankWithNetwork(Contests batch, Depth depth) {
  requests_.clear();
  for (int word = 0; Contest* contest : batch) {
    ScoreRequest& request = *requests_.emplace_back(&contest->requests[depth == kQuick ? 0 : 1]);
    float threshold = DeepestThreshold(contest->candidates.task());
    std::span<const size_t> asked = contest->shortlist;
    if (depth == kQuick) {
      threshold = std::clamp(std::log(kWorthProposing / contest->doubt), threshold, -1.0F) - slack_;
      const auto likely = [](const Scored& each) { return each.score >= kShortlisted; };
      asked =
          asked.first(1 + std::ranges::count_if(std::span(contest->ranking).subspan(1), likely));
    } else {
      if (depth == kExhaustive) threshold = kExhaustiveThreshold;
      // The quick search's proposals are in contention too.
      while (contest->shortlist.size() < contest->candidates.all().size()) {
        contest->shortlist.push_back(contest->shortlist.size());
      }
      asked = contest->shortlist;
    }
    Ask(contest->candidates, asked, word++, contest->job->proposals ? threshold : 1, request);
  }
  search_->Run(requests_, in_lexicon_);
  for (size_t i = 0; i < batch.size(); ++i) Rerank(*batch[i], *requests_[i], depth);
}

void Pipeline::Rerank(Contest& contest, const ScoreRequest& request, Depth depth) {
  AddProposals(request, contest.shortlist,
               depth == kExhaustive ? kMaxExhaustiveProposals : kMaxProposals, contest.candidates,
               ranking_);
  Note(contest, ranking_, &CandidateTrace::by_network);
  const Ranker& combiner = *Combiner(contest);
  const std::span kept = std::span(sums_).subspan(contest.first_sum, contest.sums);
  const std::span finished = AtLeast(ranking_.size() + 1, finished_);
  const float best = std::ranges::max(ranking_, {}, &Scored::score).score;
  bool looked = false;
  for (size_t i = 0; i < ranking_.size(); ++i) {
    const Candidate* candidate = &contest.candidates.all()[ranking_[i].index];
    const bool summed = i < request.scores.size() && i + 2 < kept.size();
    if (!summed) {
      if (!std::exchange(looked, true)) features_.Look(contest.candidates);
      combiner.Add(features_.OfCandidate(candidate), kept[0], finished[i]);
    }
    combiner.Add(features_.OfNetwork(candidate, request, ranking_[i].score, best),
                 summed ? kept[i + 2] : finished[i], finished[i]);
  }
  combiner.Add(features_.OfNetwork(nullptr, request, 0, best), kept[1], finished.back());
  Rank(contest, ranking_);
  if (depth == kQuick) {
    const auto is_marginal_winner = [&](const ScoreRequest::Proposal& proposal) {
      return proposal.score < request.threshold + 2 * slack_ &&
             contest.candidates.AddProposal(request.Output(proposal)) == ranking_[0].index;
    };
    contest.job->close =
        (ranking_.size() > 1 && ranking_[0].score < kSafeLead * ranking_[1].score) ||
        std::ranges::any_of(request.proposals | std::views::take(kMaxProposals),
                            is_marginal_winner);
  } else {
    const Scored winner = contest.ranking[0];
    std::erase_if(ranking_, [&](const Scored& each) { return each.index == winner.index; });
    ranking_.insert(ranking_.begin(), winner);
  }
  contest.ranking = ranking_;
}

void Pipeline::Decode(Contests batch, int top) {
  requests_.clear();
  for (int word = 0; Contest* contest : batch) {
    Ask(contest->candidates, {}, word++, 0, *requests_.emplace_back(contest->requests.data()));
  }
  for (const float threshold : kThresholds) {
    for (ScoreRequest* request : requests_) request->threshold = threshold;
    if (!requests_.empty()) search_->Run(requests_, IsWellFormed);
    std::erase_if(requests_,
                  [top](const ScoreRequest* each) { return std::ssize(each->proposals) >= top; });
  }
  for (Contest* contest : batch) {
    ScoreRequest& request = contest->requests[0];
    if (request.proposals.empty()) {
      const Word& word = contest->candidates.word();
      request.proposed = ToOutput(word, {&word.letters, 1});
      request.proposals.push_back({0, request.proposed.size(), kLowestScore});
    }
    AddProposals(request, {}, top, contest->candidates, contest->ranking);
    Note(*contest, contest->ranking, &CandidateTrace::by_network);
    for (Scored& each : contest->ranking) each.score = std::exp(each.score);
    const float best = contest->ranking[0].score;
    contest->job->close = best < kSafeLead * (1 - best);
  }
}

void Pipeline::Report(Contest& contest, System system, int top) {
  const Candidates& candidates = contest.candidates;
  scores_.clear();
  for (const Scored& each : contest.ranking) {
    scores_.push_back(each.score * contest.job->certainty);
    if (top == 1) break;
  }
  pack_.calibrations[Index(candidates.task())][Index(system)].Apply(scores_);
  std::vector<Answer>& answers = contest.job->answers->emplace();
  // Two candidates can be spelt alike, as when their first letter has no case.
  absl::flat_hash_set<std::string> texts;
  for (size_t i = 0; i < scores_.size() && std::cmp_less(answers.size(), top); ++i) {
    Answer answer = candidates.Describe(candidates.all()[contest.ranking[i].index]);
    answer.confidence = scores_[i];
    if (top == 1 || texts.insert(AnswerText(candidates.task(), answer)).second)
      answers.push_back(std::move(answer));
  }
  if (contest.job->traces != nullptr) ReportTraces(contest);
}

// After Report has calibrated `scores_`.
void Pipeline::ReportTraces(Contest& contest) const {
  contest.job->traces->clear();
  for (size_t i = 0; i < scores_.size(); ++i) {
    const auto [index, probability] = contest.ranking[i];
    const Candidate& candidate = contest.candidates.all()[index];
    CandidateTrace& trace = contest.job->traces->emplace_back(contest.notes[index]);
    trace.answer = contest.candidates.Describe(candidate);
    trace.answer.confidence = scores_[i];
    for (const Member& member : candidate.members) trace.words.emplace_back(member.folded);
    trace.rule = candidate.rule;
    trace.exception = candidate.exception;
    trace.splits_name = candidate.splits_name;
    trace.weight = candidate.weight;
    trace.probability = probability;
  }
}

// Has the network read the first few of the words, and returns those.
Pipeline::Contests Pipeline::StartBatch(Contests contests) {
  queries_.clear();
  size_t longest = 0;
  for (const Contest* contest : contests.first(std::min(batch_size_, contests.size()))) {
    longest = std::max(longest, contest->candidates.word().folded.size());
    if (!queries_.empty() && queries_.size() * longest > batch_size_ * kUsualLength) break;
    queries_.push_back(QueryOf(contest->candidates));
  }
  if (!queries_.empty()) search_->Start(queries_);
  return contests.first(queries_.size());
}

void Pipeline::Run(std::span<Job* const> jobs, System system, int top) {
  open_.clear();
  sums_.clear();
  for (Job* job : jobs) {
    if (open_.size() == contests_.size()) contests_.emplace_back(pack_);
    Contest& contest = contests_[open_.size()];
    contest.candidates.Reset(job->word, job->slot);
    contest.job = job;
    contest.ranking.clear();
    contest.notes.clear();
    if (job->parents.empty()) {
      open_.push_back(&contest);
    } else {
      *job->answers = {DescribeGiven(contest.candidates, job->parents)};
    }
  }
  Contests batch = system == System::kFst ? Contests() : StartBatch(open_);
  for (Contest* contest : system == System::kNeural ? Contests() : open_) {
    // A word that fails goes on with no path, and so keeps its place in the batch.
    contest->status = contest->candidates.AddLattice(scratch_);
    RankByRules(*contest, system, top);
  }
  for (Contests rest = open_; !batch.empty(); batch = StartBatch(rest)) {
    if (system == System::kNeural) Decode(batch, top);
    if (system == System::kHybrid) RankWithNetwork(batch, kQuick);
    if (system == System::kHybrid && top > 1) {
      RankWithNetwork(batch, top > kLongList ? kExhaustive : kFull);
    }
    rest = rest.subspan(batch.size());
  }
  for (Contest* contest : open_) {
    Report(*contest, system, top);
    if (!contest->status.ok()) *contest->job->answers = std::exchange(contest->status, {});
  }
}

}  // namespace wordkin
