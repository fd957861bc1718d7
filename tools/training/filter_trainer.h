// Learns what a PathFilter may hide: marks and guesses that the later stages' answers seldom have.
#pragma once

#include <span>

#include "tools/training/path_trainer.h"

namespace wordkin {

// Sets `not_guessing` and `marks`.
void TrainFilter(const Pack& pack, Task task, std::span<const TaughtWord> words,
                 TrainedPaths& paths);

}  // namespace wordkin
