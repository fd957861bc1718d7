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
#include "hybrid/engine.h"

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
std::vector<Answers> Predict(const Engine& engine, const Gold& gold, const Options& options);

absl::StatusOr<Scores> Score(const Engine& engine, const Gold& gold, System system);

// The expected calibration error, over ten bins of equal width.
double CalibrationError(std::span<const Outcome> outcomes);

}  // namespace wordkin
