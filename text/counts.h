// Numbers as people write them: 35000, 35,000, 35.000, 35 000 or 3,5.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"

namespace wordkin {

// In any of those ways. None is negative.
bool IsNumber(std::string_view text);

// Whether a point or a comma marks thousands shows only in a whole column.
class NumberNotation {
 public:
  // Call it with every cell before the first is parsed.
  void Observe(std::string_view cell);
  absl::StatusOr<double> Parse(std::string_view cell) const;

 private:
  bool decimal_point_ = false;
  bool decimal_comma_ = false;
  bool unmarked_thousands_ = false;
};

}  // namespace wordkin
