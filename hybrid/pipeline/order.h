// What happens to one word before and after the pipeline ranks its candidates. The known words are
// asked first, then the core; and then both again, for the word's lemma.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hybrid/core/core.h"
#include "hybrid/engine.h"
#include "hybrid/known/known.h"
#include "hybrid/pipeline/pipeline.h"

namespace wordkin {

// A job, and what its answers need once the pipeline has them.
struct Order {
  bool Forbids() const {
    return verdict && verdict->parents.empty() && !verdict->forbidden.empty();
  }
  // The core has all that is asked for, and the pipeline nothing to do.
  bool IsSettled(int top) const { return !core.empty() && top == 1 && !Forbids(); }

  // Completes the job's answers and traces. `text` is the word as it came.
  void Finish(const AnswerTable& table, std::string_view text, int top) const;

  Job job;
  Homograph meant;
  std::string typed;        // Where the job's word is another spelling or a lemma.
  bool is_variant = false;  // The typed word is a lemma, though not in its standard spelling.
  std::optional<Known::Verdict> verdict;
  CoreRows core;
};

// For retrieval. Its arguments must outlive it.
class OrderReader {
 public:
  // `known` may be null.
  OrderReader(const Pack& pack, const Known* known, const Options& options)
      : pack_(pack), known_(known), options_(options) {}

  bool UsesCore() const {
    return options_.core && options_.system != System::kNeural && !pack_.core.rows().empty();
  }

  // Takes the order's word, which is not empty, as it stands.
  void LookUp(Order& order) const;
  // Unless LookUp has found the word, turns it into the one to analyse, and looks that up.
  void Lemmatize(Order& order) const;

 private:
  std::optional<Known::Verdict> FindVerdict(const Word& word) const;
  CoreRows FindInCore(const Order& order) const;
  // A lemma of the word that the core has with the order's part of speech.
  std::optional<Word> TaggedLemma(const Order& order) const;
  void TakeLemma(Order& order) const;

  const Pack& pack_;
  const Known* known_;
  const Options& options_;
};

}  // namespace wordkin
