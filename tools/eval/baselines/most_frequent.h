// The plainest baseline: of the changes at a word's ends that training saw under the same tag, the
// most frequent one that applies. In retrieval that is mostly none, which means "unmotivated".
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "neural/rewriter.h"

namespace wordkin {

std::string TrainMostFrequent(std::span<const TextPair> pairs);
absl::StatusOr<std::unique_ptr<Rewriter>> OpenMostFrequent(std::string_view bytes);

}  // namespace wordkin
