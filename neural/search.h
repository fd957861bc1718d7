// Scores given outputs and finds new ones in one search. All words of a batch advance together,
// and outputs whose scripts start alike share those steps. Once its buffers have grown, a search
// allocates nothing.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "neural/architecture.h"
#include "neural/session.h"

namespace wordkin {

// Scores are natural logarithms of probabilities. Scoring stops at this one.
inline constexpr float kLowestScore = -16;

// A question about one word, and its answer.
struct ScoreRequest {
  struct Proposal {
    size_t begin = 0;  // In `proposed`.
    size_t size = 0;
    float score = 0;
  };

  LettersView Output(const Proposal& proposal) const {
    return LettersView(proposed).substr(proposal.begin, proposal.size);
  }

  int word = 0;   // Which query of the batch.
  Letters given;  // The outputs to score, one after another.
  // Every other output with at least this score is proposed. That bounds the beam at
  // exp(-threshold) hypotheses, and leaves it empty where the network is sure of the given outputs.
  float threshold = 0;

  std::array<float, kClasses> classes{};
  std::vector<float> scores;        // Of the given outputs.
  std::vector<Proposal> proposals;  // Other outputs, best first.
  Letters proposed;
};

// Says whether a proposal may start with this text, which has no empty part.
using Constraint = std::function<bool(const Query& query, LettersView output)>;

// One thread's.
class Search {
 public:
  Search(const Vocabulary& vocabulary, const Backend& backend)
      : vocabulary_(vocabulary), session_(backend.NewSession()) {}

  // Has the network read a batch that is not empty. A GPU does so while the caller goes on. The
  // words must last until the next call.
  void Start(std::span<const Query> queries);
  // Answers questions about that batch, as often as asked.
  void Run(std::span<ScoreRequest* const> requests, const Constraint& allows);

 private:
  struct Given {
    LettersView output;
    int script = 0;  // Its start in `actions_`.
    int index = 0;
  };

  struct Hypothesis {
    ScoreRequest* request = nullptr;
    int cursor = 0;
    float score = 0;
    int given_begin = 0;  // The given scripts that start with this hypothesis.
    int given_end = 0;
    int text_begin = 0;  // What it has written, in `text_`.
    int text_size = 0;
    bool writable = true;  // False after the unknown letter.
  };

  void AddRoot(ScoreRequest& request);
  void Expand(const Hypothesis& from, int row, const float* scores, const Constraint& allows);
  bool Write(Hypothesis& next, int action);
  void Finish(const Hypothesis& done);
  void Propose(const Hypothesis& done);
  LettersView Text(const Hypothesis& hypothesis) const {
    return {text_.data() + hypothesis.text_begin, static_cast<size_t>(hypothesis.text_size)};
  }

  const Vocabulary& vocabulary_;
  std::unique_ptr<Session> session_;
  std::vector<Query> queries_;
  std::vector<Given> given_;
  Script actions_;
  Letters text_;
  int text_size_ = 0;
  int depth_ = 0;
  std::vector<Hypothesis> current_;
  std::vector<Hypothesis> next_;  // With the two below, the next call of the network.
  std::vector<int> parents_;
  Steps steps_;
};

}  // namespace wordkin
