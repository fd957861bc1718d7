// Weights fit the lexicon that they were trained with, so the calibration file records it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "tools/sources/manifest.h"

namespace wordkin {

// Of the bytes of a word list, or of none.
std::string LexiconStamp(std::optional<std::string_view> word_list);

// Fails if the weights had a lexicon and there is none, and tells the user if it is another one.
// Weights from before release 0.5 have no record.
absl::Status CheckTrainedLexicon(const Manifest& manifest, std::string_view calibrations,
                                 std::string_view stamp);

}  // namespace wordkin
