// The tests of a grammar: its own examples, and the rows of gold files.
#pragma once

#include "fst/examples.h"
#include "tools/workbench/project.h"

namespace wordkin {

// With a lexicon or a network, a row passes if its answer is the best one, and a row marked "wrong"
// if it is not. Bare rules cannot rank, so there it is enough that a rule makes the answer.
absl::StatusOr<ExampleReport> RunTests(const Build& build, std::span<const Gold> golds);

}  // namespace wordkin
