// A system's answers against a gold file. They must match exactly, letter case included.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "hybrid/polyglot.h"
#include "tools/gold/gold.h"
#include "tools/gold/tally.h"

namespace wordkin {

inline constexpr int kBest = 10;

// Of one gold item.
struct Judgement {
  bool right() const { return rank == 0; }

  // Both are empty if a file of predictions has no answer.
  Answer answer;
  std::string text;
  // Of the first answer that any row has, from 0; or kBest.
  int rank = kBest;
  // How many rows have the best answer, and how many one of the kBest.
  int rows_right = 0;
  int rows_among = 0;
  // The row whose answer is the fewest edits from `text`, and the edits to it and to all rows.
  size_t closest = 0;
  int edits = 0;
  int row_edits = 0;
};

// The answers for each item.
Polyglot::Results Predict(const Polyglot& polyglot, const Gold& gold, const Options& options);

// Takes the kBest answers, whatever `options` says.
absl::StatusOr<std::vector<Judgement>> Judge(const Polyglot& polyglot, const Gold& gold,
                                             Options options);

Tally CountRight(std::span<const Judgement> judgements);

}  // namespace wordkin
