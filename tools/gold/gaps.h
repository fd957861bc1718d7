// How well paradigms tell the cells that have a word from those that have none.
#pragma once

#include "absl/status/statusor.h"
#include "tools/gold/judgement.h"

namespace wordkin {

// The cells are those of the file's bases, in the file's slots that take the same part of speech as
// a slot that the base fills. A cell without a row is a true gap, and one without an attested word
// a predicted gap.
struct GapScores {
  Tally precision;  // Over the predicted gaps.
  Tally recall;     // Over the true gaps.
  Tally cells;      // Hits are true gaps.
};

// The file is one of derivation.
absl::StatusOr<GapScores> ScoreGaps(const Polyglot& polyglot, const Gold& gold,
                                    const Options& options);

}  // namespace wordkin
