// Reads AT&T text as foma, HFST, OpenFst and lttoolbox write it.
#pragma once

#include <string_view>

#include "absl/status/statusor.h"
#include "lookup/att_symbols.h"
#include "lookup/net.h"

namespace wordkin {

// Several transducers in one text are united. Errors name `source` and the line.
absl::StatusOr<Net> ReadAtt(std::string_view text, std::string_view source,
                            const AttOptions& options);

}  // namespace wordkin
