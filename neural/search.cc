#include "neural/search.h"

#include <algorithm>
#include <utility>

namespace wordkin {
namespace {

constexpr int kMaxProposalSteps = 40;

class Searcher {
 public:
  Searcher(const Vocabulary& vocabulary, std::span<const SearchRequest> requests,
           const Constraint& allows)
      : vocabulary_(vocabulary), requests_(requests), allows_(allows), results_(requests.size()) {}

  std::vector<SearchResult> Run(Session& session) {
    std::vector<Query> queries;
    for (const SearchRequest& request : requests_) queries.push_back(request.query);
    const Distributions classes = session.Start(queries);
    for (int word = 0; std::cmp_less(word, requests_.size()); ++word) {
      std::copy_n(classes[word], kClasses, results_[word].classes.begin());
      AddRoot(word);
    }
    for (size_t begin = 0; begin < hypotheses_.size(); ++depth_) {
      const Distributions actions =
          session.Advance(std::exchange(parents_, {}), std::exchange(steps_, {}));
      for (int row = 0; std::cmp_less(row, actions.size()); ++row) {
        Expand(static_cast<int>(begin++), row, actions[row]);
      }
    }
    for (SearchResult& result : results_) {
      std::ranges::stable_sort(result.proposals, std::greater(), &Proposal::score);
    }
    return std::move(results_);
  }

 private:
  struct Given {
    Script script;
    int output = 0;
  };

  struct Hypothesis {
    int word = 0;
    int previous = -1;
    int action = 0;
    int cursor = 0;
    float score = 0;
    int given_begin = 0;  // The given scripts that start with this hypothesis.
    int given_end = 0;
  };

  LettersView Input(int word) const { return requests_[word].query.word->folded; }

  void AddRoot(int word) {
    const int begin = static_cast<int>(given_.size());
    int index = 0;
    for (const Letters& output : requests_[word].outputs) {
      given_.push_back({vocabulary_.ToScript(Input(word), output), index++});
    }
    std::ranges::sort(std::span(given_).subspan(begin), {}, &Given::script);
    results_[word].scores.assign(index, kLowestScore);
    hypotheses_.push_back({.word = word, .given_begin = begin, .given_end = begin + index});
    parents_.push_back(word);
    steps_.Add(word, vocabulary_.TaskToken(requests_[word].query.task), 0);
  }

  void Expand(int index, int row, const float* scores) {
    const Hypothesis from = hypotheses_[index];
    const int actions = vocabulary_.emissions() + 2 * static_cast<int>(Input(from.word).size() + 1);
    const float needed =
        depth_ < kMaxProposalSteps ? requests_[from.word].threshold - from.score : 1;
    // Both the given scripts and this loop go through the actions in rising order.
    int given = from.given_begin;
    for (int action = 0;; ++action) {
      const int next_given = given < from.given_end ? given_[given].script[depth_] : actions;
      if (needed > 0) action = next_given;
      while (action < next_given && scores[action] < needed) ++action;
      if (action == actions) break;
      Hypothesis next{from.word,
                      index,
                      action,
                      vocabulary_.CursorAfter(action, from.cursor),
                      from.score + scores[action],
                      given,
                      given};
      while (given < from.given_end && given_[given].script[depth_] == action) ++given;
      next.given_end = given;
      Continue(next, row);
    }
  }

  void Continue(const Hypothesis& next, int row) {
    if (next.score <= kLowestScore) return;
    const bool done = IsLastMark(next.action);
    if (next.given_begin == next.given_end) {
      Letters output;
      if (!Spell(next, output)) return;
      if (done) Propose(next.word, {std::move(output), next.score});
    } else if (done) {
      for (int given = next.given_begin; given < next.given_end; ++given) {
        results_[next.word].scores[given_[given].output] = next.score;
      }
    }
    if (done) return;
    hypotheses_.push_back(next);
    parents_.push_back(row);
    steps_.Add(next.word, vocabulary_.Echo(next.action), next.cursor);
  }

  // Writes out a hypothesis, and says whether it may become a proposal.
  bool Spell(const Hypothesis& last, Letters& output) const {
    Script script;
    for (const Hypothesis* at = &last; at->previous >= 0; at = &hypotheses_[at->previous]) {
      if (!vocabulary_.CanRun(at->action)) return false;
      script.push_back(at->action);
    }
    std::ranges::reverse(script);
    output = vocabulary_.Run(Input(last.word), script);
    const auto parts = SplitOutput(output);
    return std::ranges::none_of(parts,
                                [](const OutputPart& part) { return part.letters.empty(); }) &&
           allows_(requests_[last.word].query, parts);
  }

  // Several scripts can spell one output: the given or the likeliest one counts.
  void Propose(int word, Proposal proposal) {
    const std::vector<Letters>& given = requests_[word].outputs;
    if (std::ranges::find(given, proposal.output) != given.end()) return;
    std::vector<Proposal>& proposals = results_[word].proposals;
    const auto twin = std::ranges::find(proposals, proposal.output, &Proposal::output);
    if (twin == proposals.end()) {
      proposals.push_back(std::move(proposal));
    } else {
      twin->score = std::max(twin->score, proposal.score);
    }
  }

  const Vocabulary& vocabulary_;
  std::span<const SearchRequest> requests_;
  const Constraint& allows_;
  std::vector<SearchResult> results_;
  std::vector<Given> given_;
  std::vector<Hypothesis> hypotheses_;
  std::vector<int> parents_;  // With `steps_`, the next call of the network.
  Steps steps_;
  int depth_ = 0;
};

}  // namespace

std::vector<SearchResult> Search(const Vocabulary& vocabulary, Session& session,
                                 std::span<const SearchRequest> requests,
                                 const Constraint& allows) {
  if (requests.empty()) return {};
  return Searcher(vocabulary, requests, allows).Run(session);
}

}  // namespace wordkin
