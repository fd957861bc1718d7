// One thread's way from words to ranked answers. It takes a few words at a time, so that the
// network's matrices are large enough to be quick and small enough to stay in the cache.
#pragma once

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "hybrid/answer.h"
#include "hybrid/candidates.h"
#include "hybrid/pack.h"
#include "hybrid/proposals.h"

namespace wordkin {

struct Job {
  Word word;      // Not empty.
  int slot = -1;  // Negative for retrieval.
  Answers* answers = nullptr;
  float certainty = 1;  // That the word is what was meant.
  // The parents, where they are given and only need describing.
  std::span<const Letters> parents;
};

class Worker {
 public:
  Worker(const Pack& pack, const Backend& backend) : pack_(pack), session_(backend.NewSession()) {}

  // Takes the jobs' words, and sets their answers.
  void Run(std::span<Job> jobs, System system, int top);

 private:
  // A quick search decides the best answer. A deeper one, when more are asked for, only adds those.
  enum Depth : std::uint8_t { kQuick, kFull, kExhaustive };

  struct Contest {
    explicit Contest(const Pack& pack)
        : candidates(pack.grammar, pack.lexicon, pack.network.architecture.vocabulary) {}

    Candidates candidates;
    Answers* answers = nullptr;
    float certainty = 1;
    Ranker::Sum shared;
    Ranker::Sum none;               // For "none of these".
    std::vector<Ranker::Sum> sums;  // For each candidate.
    std::vector<Scored> ranking;    // Probabilities, best first.
    float doubt = 0;                // The probability of "none of these".
    std::vector<size_t> shortlist;
    std::array<SearchResult, 3> results;  // By Depth. Proposed candidates point into them.
  };

  void RankByRules(Contest& contest);
  SearchRequest Shortlist(Contest& contest, Depth depth) const;
  void RankWithNetwork(std::span<Contest* const> contests, Depth depth);
  void Rerank(Contest& contest, Depth depth);
  void Decode(std::vector<Contest*> contests, int top);
  void Report(Contest& contest, System system, int top) const;

  const Ranker& Combiner(const Contest& contest) const;
  // Each consumes `features_`.
  Ranker::Sum Extend(const Contest& contest, Ranker::Sum sum);
  float Score(const Contest& contest, const Candidate* candidate, const Ranker::Sum& sum);
  void SumNewCandidates(Contest& contest);

  const Pack& pack_;
  std::unique_ptr<Session> session_;
  std::deque<Contest> contests_;  // Kept for their buffers.
  Features features_;
};

}  // namespace wordkin
