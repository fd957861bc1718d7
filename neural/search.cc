#include "neural/search.h"

#include <algorithm>
#include <utility>

namespace wordkin {
namespace {

// Of one word. The threshold keeps a trained network far below, but not one with any weights.
constexpr size_t kMaxBeam = 8192;
constexpr int kMaxProposalSteps = 40;

// The first index from `at` on whose score is at least `needed`, or else `end`.
int FindAtLeast(const float* scores, int at, int end, float needed) {
  constexpr int kBlock = 8;
  for (; at + kBlock <= end; at += kBlock) {
    int found = 0;
    for (int i = 0; i < kBlock; ++i) found |= scores[at + i] < needed ? 0 : -1;
    if (found != 0) break;
  }
  while (at < end && scores[at] < needed) ++at;
  return at;
}

// Removes the first output from `outputs`.
LettersView TakeOutput(LettersView& outputs) {
  const LettersView output =
      outputs.substr(0, std::ranges::find_if(outputs, IsLastMark) - outputs.begin() + 1);
  outputs.remove_prefix(output.size());
  return output;
}

// Several scripts can spell one output: the likeliest one counts.
void RankProposals(ScoreRequest& request) {
  using Proposal = ScoreRequest::Proposal;
  std::vector<Proposal>& proposals = request.proposals;
  const auto output = [&](const Proposal& each) { return request.Output(each); };
  std::ranges::sort(proposals, {},
                    [&](const Proposal& each) { return std::pair(output(each), -each.score); });
  proposals.erase(std::ranges::unique(proposals, {}, output).begin(), proposals.end());
  std::ranges::sort(proposals, {},
                    [](const Proposal& each) { return std::pair(-each.score, each.begin); });
}

}  // namespace

void Search::Start(std::span<const Query> queries) {
  queries_.assign(queries.begin(), queries.end());
  session_->Start(queries);
}

void Search::Run(std::span<ScoreRequest* const> requests, const Constraint& allows) {
  given_.clear();
  actions_.clear();
  next_.clear();
  parents_.clear();
  steps_.Clear();
  text_size_ = 0;
  for (ScoreRequest* request : requests) AddRoot(*request);
  const Distributions classes = session_->Rewind();
  for (ScoreRequest* request : requests) {
    std::copy_n(classes[request->word], kClasses, request->classes.begin());
  }
  for (depth_ = 0; !next_.empty(); ++depth_) {
    const Distributions actions = session_->Advance(parents_, steps_);
    current_.swap(next_);
    next_.clear();
    parents_.clear();
    steps_.Clear();
    for (int row = 0; row < std::ssize(actions); ++row) {
      Expand(current_[row], row, actions[row], allows);
    }
  }
  for (ScoreRequest* request : requests) RankProposals(*request);
}

void Search::AddRoot(ScoreRequest& request) {
  const Query& query = queries_[request.word];
  const int begin = static_cast<int>(given_.size());
  int count = 0;
  for (LettersView rest = request.given; !rest.empty();) {
    given_.push_back({TakeOutput(rest), static_cast<int>(actions_.size()), count++});
    vocabulary_.AppendScript(query.folded, given_.back().output, actions_);
  }
  // A script ends with its only last mark, so two that differ do so before either ends.
  std::ranges::sort(std::span(given_).subspan(begin), [&](const Given& a, const Given& b) {
    const int* x = &actions_[a.script];
    const int* y = &actions_[b.script];
    for (; *x == *y && !IsLastMark(*x); ++x) ++y;
    return *x < *y;
  });
  request.scores.assign(count, kLowestScore);
  request.proposals.clear();
  request.proposed.clear();
  next_.push_back({.request = &request, .given_begin = begin, .given_end = begin + count});
  parents_.push_back(request.word);
  steps_.Add(request.word, vocabulary_.TaskToken(query.task), 0);
}

void Search::Expand(const Hypothesis& from, int row, const float* scores,
                    const Constraint& allows) {
  const Query& query = queries_[from.request->word];
  const int actions = vocabulary_.emissions() + 2 * static_cast<int>(query.folded.size() + 1);
  const float needed = depth_ < kMaxProposalSteps ? from.request->threshold - from.score : 1;
  const auto action_of = [&](int given) {
    return given < from.given_end ? actions_[given_[given].script + depth_] : actions;
  };
  // Both the given scripts and this loop go through the actions in rising order.
  for (int action = 0, given = from.given_begin;; ++action) {
    action = needed > 0 ? action_of(given) : FindAtLeast(scores, action, action_of(given), needed);
    if (action == actions) break;
    Hypothesis next = from;
    next.score += scores[action];
    next.given_begin = given;
    while (action_of(given) == action) ++given;
    next.given_end = given;
    if (next.score <= kLowestScore) continue;
    // A word's hypotheses stand together.
    const bool full =
        next_.size() >= kMaxBeam && next_[next_.size() - kMaxBeam].request == from.request;
    const bool sound = Write(next, action) && !full;
    if (next.given_begin == next.given_end && !(sound && allows(query, Text(next)))) {
      text_size_ = next.text_begin;
    } else if (IsLastMark(action)) {
      Finish(next);
    } else {
      next_.push_back(next);
      parents_.push_back(row);
      steps_.Add(from.request->word, vocabulary_.Echo(action), next.cursor);
    }
  }
}

// Carries out the action on a copy of the text, and says whether a proposal could start so.
bool Search::Write(Hypothesis& next, int action) {
  next.writable = next.writable && vocabulary_.CanRun(action);
  const LettersView input = queries_[next.request->word].folded;
  const LettersView added = next.writable ? vocabulary_.Written(input, next.cursor, action) : U"";
  const size_t needed = text_size_ + next.text_size + added.size();
  if (text_.size() < needed) text_.resize(2 * needed);
  const LettersView before = Text(next);
  std::ranges::copy(added, std::ranges::copy(before, &text_[text_size_]).out);
  next.text_begin = std::exchange(text_size_, static_cast<int>(needed));
  next.text_size = text_size_ - next.text_begin;
  next.cursor = vocabulary_.CursorAfter(action, next.cursor);
  if (IsMark(action) && (before.empty() || IsMark(before.back()))) next.writable = false;
  return next.writable;
}

void Search::Finish(const Hypothesis& done) {
  if (done.given_begin == done.given_end) return Propose(done);
  for (int given = done.given_begin; given < done.given_end; ++given) {
    done.request->scores[given_[given].index] = done.score;
  }
}

// Another script can spell a given output.
void Search::Propose(const Hypothesis& done) {
  ScoreRequest& request = *done.request;
  const LettersView output = Text(done);
  for (LettersView rest = request.given; !rest.empty();) {
    if (TakeOutput(rest) == output) return;
  }
  request.proposals.push_back({request.proposed.size(), output.size(), done.score});
  request.proposed += output;
}

}  // namespace wordkin
