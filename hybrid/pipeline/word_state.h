// All that is known of one word on its way through the pipeline. Each stage reads what the earlier
// ones have set, and sets its own part.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "hybrid/core/core.h"
#include "hybrid/engine.h"
#include "hybrid/known/known.h"
#include "hybrid/pack.h"
#include "hybrid/pipeline/candidates.h"
#include "neural/search.h"

namespace wordkin {

// A list of more answers than this is worth a deeper search, which takes three times as long.
inline constexpr int kLongList = 10;

// What is asked about all words of a batch.
struct Request {
  enum class Purpose : std::uint8_t {
    kAnswers,
    kTraces,    // Also sets WordState::traces. It needs Options::top above 1.
    kTraining,  // The network scores every candidate, and the pack needs no combiner for that.
  };

  bool UsesCore() const {
    return options.core && options.system != System::kNeural && !pack.core.rows().empty();
  }

  const Pack& pack;
  const Known* known = nullptr;
  Task task = Task::kRetrieve;
  Options options;
  Purpose purpose = Purpose::kAnswers;
};

// It is used for one word after another, and so keeps its memory.
struct WordState {
  explicit WordState(const Pack& pack) : candidates(pack.grammar, pack.lexicon) {}

  bool IsFixed() const { return verdict && !verdict->parents.empty(); }
  bool Forbids() const {
    return verdict && verdict->parents.empty() && !verdict->forbidden.empty();
  }
  // Nothing is left to guess.
  bool IsSettled(int wanted) const {
    return !status.ok() || word.letters.empty() || (!core.empty() && wanted == 1 && !Forbids());
  }

  // Normalize.
  std::string_view text;
  Homograph meant;
  absl::Status status;  // Any stage may fail it.
  Word word;            // Later, its lemma.

  // Look up and lemmatize.
  std::optional<Known::Verdict> verdict;
  CoreRows core;
  std::string typed;        // Where `word` is another spelling or a lemma.
  bool is_variant = false;  // The typed word is a lemma, though not in its standard spelling.
  float certainty = 1;      // That `word` is what was meant.

  // Generate and prune.
  int top = 1;  // How many answers to guess.
  Candidates candidates;

  // Rank narrowly, and gate. If more answers are wanted than the one that is sure, it is set aside
  // while the later stages find them.
  struct Sure {
    Candidate candidate;
    float probability = 0;
    std::vector<char32_t> text;  // Of its members.
  };
  std::optional<Sure> sure;

  // Rank. The ranking holds probabilities, best first.
  std::vector<Scored> by_rules;
  float doubt = 0;  // The probability of "none of these".
  std::vector<Scored> ranking;
  // Candidates for the network to score.
  std::vector<size_t> shortlist;
  // The combiner's sums: the word's own, that of "none of these", then those of the shortlist.
  std::vector<Ranker::Sum> sums;

  // Rescore.
  std::array<ScoreRequest, 2> requests;  // A quick one and a deeper one. Proposals point into them.
  std::vector<Scored> by_network;        // Natural logarithms.
  bool close = false;                    // Rounding may have chosen the best answer.

  // Describe and constrain.
  std::vector<Answer> answers;
  std::vector<CandidateTrace> traces;
};

}  // namespace wordkin
