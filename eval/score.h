// Scores an engine against a gold file. Answers must match exactly, letter case included.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "eval/gold.h"
#include "hybrid/calibration.h"
#include "hybrid/polyglot.h"

namespace wordkin {

inline constexpr int kBest = 10;

struct Tally {
  void Add(bool hit) {
    hits += hit ? 1 : 0;
    ++count;
  }
  double rate() const { return count == 0 ? 0 : static_cast<double>(hits) / count; }

  int hits = 0;
  int count = 0;
};

struct Mistake {
  const GoldItem* item = nullptr;
  Answer answer;
};

struct Scores {
  // An input counts once, and any of its rows is right.
  Tally exact;
  Tally best;  // Among the first kBest answers.
  // Each row counts against its own answer, as in Cotterell et al.
  Tally row_exact;
  Tally row_best;
  Tally word_class;
  Tally false_splits;                   // Of the words whose only class is "unmotivated".
  std::map<std::string, Tally> groups;  // `exact` by slot, or by the class of the first row.
  std::vector<Outcome> outcomes;
  std::vector<Mistake> mistakes;
};

// The answers for each item.
Polyglot::Results Predict(const Polyglot& polyglot, const Gold& gold, const Options& options);

// Takes the kBest answers, whatever `options` says.
absl::StatusOr<Scores> Score(const Polyglot& polyglot, const Gold& gold, Options options);

// The expected calibration error, over ten bins of equal width.
double CalibrationError(std::span<const Outcome> outcomes);

}  // namespace wordkin
