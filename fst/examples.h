// Checks the `yes` and `no` lines of a grammar against its compiled form.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/grammar.h"
#include "fst/syntax.h"

namespace wordkin {

struct ExampleReport {
  int passed = 0;
  std::vector<std::string> failures;  // Each starts with file:line:column.
};

// An example is tried with its own rule, without a lexicon and whatever its letter case: by
// retrieving, and also by deriving where the rule fills a slot.
absl::StatusOr<ExampleReport> CheckExamples(const Syntax& syntax, const Grammar& grammar);

}  // namespace wordkin
