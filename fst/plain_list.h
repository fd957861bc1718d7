// A word list without a header: one word on each line, perhaps with a rank, a count and a tag on
// either side of it, or with Hunspell's flags.
#pragma once

#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"

namespace wordkin {

// Any but the word may be empty.
struct ListEntry {
  std::string_view word;
  std::string_view count;
  std::string_view rank;
  std::string_view pos;  // One that ParsePosCell takes.
  int line = 0;
};

// Errors, those of `visit` too, name `source` and the line.
absl::Status ReadPlainList(std::string_view source, std::string_view text,
                           absl::FunctionRef<absl::Status(const ListEntry&)> visit);

}  // namespace wordkin
