// Numbers as people write them: 35000, 35,000, 35.000, 35 000 or 3,5.
#pragma once

#include <array>
#include <cmath>
#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// In any of those ways. None is negative.
bool IsNumber(std::string_view text);

// Whether a point or a comma marks thousands shows only in a whole column.
class NumberNotation {
 public:
  // Call it with every cell, in order, before the first is parsed.
  void Observe(std::string_view cell);
  absl::StatusOr<double> Parse(std::string_view cell) const;

 private:
  bool decimal_point_ = false;
  bool decimal_comma_ = false;
  bool unmarked_thousands_ = false;
  // By whether marks are read as decimal: the last number, and whether all so far have fallen.
  std::array<double, 2> last_ = {HUGE_VAL, HUGE_VAL};
  std::array<bool, 2> falls_ = {true, true};
};

}  // namespace wordkin
