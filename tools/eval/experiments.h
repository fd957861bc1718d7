// Trains the systems of learning curves and ablations.
#pragma once

#include "absl/functional/function_ref.h"
#include "tools/eval/study.h"

namespace wordkin {

// `examples` is how many it learned from; 0 for an ablation.
using Trial = absl::FunctionRef<absl::Status(const std::string& name, size_t examples,
                                             const Polyglot& system, const Options& options)>;

// Hands over each system once it is trained. The first ablation leaves nothing out.
absl::Status RunExperiments(const TestPlan& test, std::span<const Gold> training,
                            const LabOptions& options, Trial trial);

}  // namespace wordkin
