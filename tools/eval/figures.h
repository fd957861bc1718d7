// All that is measured of one system on one gold file. docs/lab.md defines each figure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/eval/test_set.h"

namespace wordkin {

// The section of the figures that belong to no breakdown.
inline constexpr std::string_view kMeasures = "measures";

struct Figure {
  enum Unit : std::uint8_t { kShare, kFraction, kWhole };

  std::string section;
  std::string name;
  Series series;
  Unit unit = kShare;
  // The items that it is over, where several files are pooled by those; else 0, for a plain mean.
  double items = 0;
};

using Figures = std::vector<Figure>;

// Leaves out what the gold leaves undefined, such as the accuracy of an empty group.
Figures Measure(const TestSet& test_set, std::span<const Judgement> judgements);

// How often the lattice holds a right answer. The test set must have its oracle.
Figures MeasureOracle(const TestSet& test_set);

// Each figure over those of the sets that have it.
Figures Mean(std::span<const Figures* const> sets, bool pooled);

// Null if there is none.
const Figure* FindFigure(const Figures& figures, std::string_view section, std::string_view name);

inline const Series& Accuracy(const Figures& figures) {
  return FindFigure(figures, kMeasures, "accuracy")->series;
}

}  // namespace wordkin
