#include "hybrid/pipeline/rescore.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "hybrid/pipeline/generator.h"
#include "hybrid/pipeline/proposals.h"

namespace wordkin {
namespace {

constexpr size_t kMaxProposals = 12;
// The network looks for proposals whose probability, times that of the rules having failed, reaches
// this.
constexpr float kWorthProposing = 5e-4F;
// For more answers than kLongList.
constexpr float kExhaustiveThreshold = -12;
constexpr size_t kMaxExhaustiveProposals = 40;
// The network alone searches ever deeper until it has enough answers.
constexpr float kThresholds[] = {-2, -4.5F, -7, -9.5F};
// Rounding does not overturn a lead by this factor.
constexpr float kSafeLead = 1.5F;
// Nor does it move a score of the network further than this.
constexpr float kRounding = 0.3F;
// A GPU pads a batch to its longest word, so a batch of longer words than this gets fewer.
constexpr size_t kUsualLength = 64;

// The lowest threshold that is worth its time. Irregular derived words are far less likely to the
// network than irregular parents are, and have fewer rivals in the lexicon.
float DeepestThreshold(Task task) { return task == Task::kDerive ? -10 : -7; }

// Asks for the scores of the candidates at `indices`, and for proposals down to `threshold`. `word`
// is the place of their query in the batch.
void Ask(const Candidates& candidates, std::span<const size_t> indices, int word, float threshold,
         ScoreRequest& request) {
  request.word = word;
  request.threshold = threshold;
  request.given.clear();
  for (const size_t index : indices) candidates.AppendOutput(candidates.all[index], request.given);
}

// Adds the best `limit` proposals to the candidates, and sets the network's scores: of those that
// it was asked about, which start the shortlist, and then of these.
void AddProposals(const ScoreRequest& request, size_t limit, WordState& state) {
  const Generator& generator = Generator::For(state.candidates.task);
  std::vector<Scored>& scored = state.by_network;
  scored.clear();
  for (const float score : request.scores)
    scored.push_back({state.shortlist[scored.size()], score});
  for (const ScoreRequest::Proposal& proposal : request.proposals | std::views::take(limit)) {
    scored.push_back(
        {generator.AddProposal(request.Output(proposal), state.candidates), proposal.score});
  }
}

// Whether the winner has a narrow lead, or is a proposal that only just passed the threshold.
bool IsClose(const ScoreRequest& request, float slack, const WordState& state) {
  const std::span ranking(state.ranking);
  const auto is_marginal_winner = [&](const Scored& proposal) {
    return proposal.score < request.threshold + 2 * slack && proposal.index == ranking[0].index;
  };
  return (ranking.size() > 1 && ranking[0].score < kSafeLead * ranking[1].score) ||
         std::ranges::any_of(std::span(state.by_network).subspan(request.scores.size()),
                             is_marginal_winner);
}

}  // namespace

Rescorer::Rescorer(const Pack& pack, const Backend& backend, bool refereed, Combiner& combiner)
    : batch_size_(backend.batch_size()),
      slack_(refereed ? kRounding : 0),
      search_(pack.network->architecture.vocabulary, backend),
      in_lexicon_(InLexicon(pack.grammar, pack.lexicon)),
      combiner_(combiner) {}

void Rescorer::SearchQuickly(const Request& request, States batch) {
  requests_.clear();
  for (int word = 0; WordState* state : batch) {
    const float threshold = std::clamp(std::log(kWorthProposing / state->doubt),
                                       DeepestThreshold(request.task), -1.0F) -
                            slack_;
    const auto likely = [](const Scored& each) { return each.score >= kShortlisted; };
    const size_t asked = 1 + std::ranges::count_if(std::span(state->by_rules).subspan(1), likely);
    Ask(state->candidates, std::span(state->shortlist).first(asked), word++,
        request.options.proposals ? threshold : 1, *requests_.emplace_back(state->requests.data()));
  }
  search_.Run(requests_, in_lexicon_);
  for (WordState* state : batch) {
    AddProposals(state->requests[0], kMaxProposals, *state);
    combiner_.RankWithNetwork(state->requests[0], *state);
    state->close = IsClose(state->requests[0], slack_, *state);
  }
}

void Rescorer::SearchDeeply(const Request& request, States batch) {
  requests_.clear();
  for (int word = -1; WordState* state : batch) {
    ++word;
    if (state->top == 1) continue;
    // The quick search's proposals are in contention too.
    std::vector<size_t>& shortlist = state->shortlist;
    while (shortlist.size() < state->candidates.all.size()) shortlist.push_back(shortlist.size());
    const float threshold =
        state->top > kLongList ? kExhaustiveThreshold : DeepestThreshold(request.task);
    Ask(state->candidates, shortlist, word, request.options.proposals ? threshold : 1,
        *requests_.emplace_back(&state->requests[1]));
  }
  if (requests_.empty()) return;
  search_.Run(requests_, in_lexicon_);
  for (const ScoreRequest* asked : requests_) {
    WordState& state = *batch[asked->word];
    AddProposals(*asked, state.top > kLongList ? kMaxExhaustiveProposals : kMaxProposals, state);
    if (request.purpose == Request::Purpose::kTraining) continue;
    const Scored winner = state.ranking[0];
    combiner_.RankWithNetwork(*asked, state);
    std::erase_if(state.ranking, [&](const Scored& each) { return each.index == winner.index; });
    state.ranking.insert(state.ranking.begin(), winner);
  }
}

void Rescorer::Decode(States batch) {
  requests_.clear();
  for (int word = 0; WordState* state : batch) {
    Ask(state->candidates, {}, word++, 0, *requests_.emplace_back(state->requests.data()));
  }
  for (const float threshold : kThresholds) {
    for (ScoreRequest* request : requests_) request->threshold = threshold;
    if (!requests_.empty()) search_.Run(requests_, IsWellFormed);
    std::erase_if(requests_, [&](const ScoreRequest* each) {
      return std::ssize(each->proposals) >= batch[each->word]->top;
    });
  }
  for (WordState* state : batch) {
    ScoreRequest& request = state->requests[0];
    if (request.proposals.empty()) {
      const Word& word = state->candidates.word;
      request.proposed = ToOutput(word, {&word.letters, 1});
      request.proposals.push_back({0, request.proposed.size(), kLowestScore});
    }
    AddProposals(request, state->top, *state);
    state->ranking = state->by_network;
    for (Scored& each : state->ranking) each.score = std::exp(each.score);
    const float best = state->ranking[0].score;
    state->close = best < kSafeLead * (1 - best);
  }
}

// Has the network read the first few of the words, and returns those.
Rescorer::States Rescorer::StartBatch(States states) {
  queries_.clear();
  size_t longest = 0;
  for (const WordState* state : states.first(std::min(batch_size_, states.size()))) {
    const Word& word = state->candidates.word;
    longest = std::max(longest, word.folded.size());
    if (!queries_.empty() && queries_.size() * longest > batch_size_ * kUsualLength) break;
    queries_.push_back({word.folded, word.casing, state->candidates.trained_slot + 1});
  }
  search_.Start(queries_);
  return states.first(queries_.size());
}

void Rescorer::Run(const Request& request, States states) {
  while (!states.empty()) {
    const States batch = StartBatch(states);
    states = states.subspan(batch.size());
    if (request.options.system == System::kNeural) {
      Decode(batch);
      continue;
    }
    if (request.purpose != Request::Purpose::kTraining) SearchQuickly(request, batch);
    SearchDeeply(request, batch);
  }
}

}  // namespace wordkin
