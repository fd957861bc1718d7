// What a search needs of the network, whichever back end runs it.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "neural/script.h"

namespace wordkin {

// One decoder step for each of several hypotheses.
struct Steps {
  void Add(int word, int echo, int cursor) {
    words.push_back(word);
    echoes.push_back(echo);
    cursors.push_back(cursor);
  }

  void Clear() {
    words.clear();
    echoes.clear();
    cursors.clear();
  }

  std::vector<int> words;   // Which query of the batch.
  std::vector<int> echoes;  // See Vocabulary::Echo.
  std::vector<int> cursors;
};

// Rows of log-probabilities, valid until the next call of the session that gave them.
using Distributions = std::span<const float* const>;

// The working state of one thread.
class Session {
 public:
  virtual ~Session() = default;

  // Reads a batch of words. It may return before the work is done.
  virtual void Start(std::span<const Query> queries) = 0;
  // Goes to the start of the batch's outputs. Row i holds the classes of query i.
  virtual Distributions Rewind() = 0;
  // Step i continues row `parents[i]` of the previous call. Row i holds its next actions.
  virtual Distributions Advance(std::span<const int> parents, const Steps& steps) = 0;
};

// A model made ready to run. Safe to share between threads.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual std::unique_ptr<Session> NewSession() const = 0;
  // How many words a session handles best at once.
  virtual size_t batch_size() const = 0;
};

}  // namespace wordkin
