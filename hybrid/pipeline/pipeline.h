// One thread's way from words to ranked answers. It takes many words through each stage, whose
// tables then stay in the processor's cache. A GPU reads the words while their lattices are built.
#pragma once

#include <deque>
#include <span>
#include <vector>

#include "hybrid/answer.h"
#include "hybrid/candidate_trace.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/candidates.h"
#include "hybrid/pipeline/proposals.h"
#include "hybrid/ranking/features.h"

namespace wordkin {

// A list of more answers than this is worth a deeper search, which takes three times as long.
inline constexpr int kLongList = 10;

struct Job {
  Word word;      // Not empty.
  int slot = -1;  // Negative for retrieval.
  Answers* answers = nullptr;
  float certainty = 1;  // That the word is what was meant.
  // The parents, where they are given and only need describing.
  std::span<const Letters> parents;
  bool proposals = true;  // Whether the network may add candidates.
  // If not null, it gets all candidates, best first. That needs `top` above 1.
  std::vector<CandidateTrace>* traces = nullptr;
  // Set by the pipeline: rounding may have chosen the best answer.
  bool close = false;
};

class Pipeline {
 public:
  // If `refereed`, it searches a little deeper, to notice what another back end might find. The
  // back end is null if the pack has no network.
  Pipeline(const Pack& pack, const Backend* backend, bool refereed);

  // Sets the jobs' answers. It is quickest if they are sorted by length.
  void Run(std::span<Job* const> jobs, System system, int top);

 private:
  // A quick search decides the best answer. A deeper one, when more are asked for, only adds those.
  enum Depth : std::uint8_t { kQuick, kFull, kExhaustive };

  struct Contest {
    explicit Contest(const Pack& pack)
        : candidates(pack.grammar, pack.lexicon,
                     pack.network ? &pack.network->architecture.vocabulary : nullptr) {}

    Candidates candidates;
    Job* job = nullptr;
    absl::Status status;
    std::vector<Scored> ranking;  // Probabilities, best first.
    float doubt = 0;              // The probability of "none of these".
    std::vector<size_t> shortlist;
    // In `sums_`: the word's own, that of "none of these", then those of the shortlist.
    size_t first_sum = 0;
    size_t sums = 0;
    std::array<ScoreRequest, 2>
        requests;  // The quick one and a deeper one. Proposals point into them.
    std::vector<CandidateTrace> notes;  // By candidate, for Job::traces.
  };

  using Contests = std::span<Contest* const>;

  Contests StartBatch(Contests contests);
  void RankByRules(Contest& contest, System system, int top);
  void RankWithNetwork(Contests batch, Depth depth);
  void Rerank(Contest& contest, const ScoreRequest& request, Depth depth);
  void Decode(Contests batch, int top);
  void Report(Contest& contest, System system, int top);

  // Null in a pack that has none for the task.
  const Ranker* Combiner(const Contest& contest) const;
  static void Note(Contest& contest, std::span<const Scored> scores,
                   std::optional<float> CandidateTrace::* field);
  void ReportTraces(Contest& contest) const;
  float Rank(const Contest& contest, std::vector<Scored>& ranking);

  const Pack& pack_;
  size_t batch_size_;
  float slack_;
  std::optional<Search> search_;
  Constraint in_lexicon_;
  Featurizer features_;
  Candidates::Scratch scratch_;
  // The rest is kept for its memory.
  std::deque<Contest> contests_;
  std::vector<Contest*> open_;
  std::vector<Query> queries_;
  std::vector<ScoreRequest*> requests_;
  std::vector<Ranker::Sum> sums_;
  std::vector<Ranker::Sum> unfinished_;  // For each candidate of one word.
  std::vector<Ranker::Sum> finished_;    // For each entry of a ranking, then for "none of these".
  std::vector<Scored> ranking_;
  std::vector<float> scores_;
};

}  // namespace wordkin
