// What a study leaves behind.
#pragma once

#include <span>
#include <string>

#include "hybrid/answer_json.h"
#include "tools/eval/tables.h"

namespace wordkin {

// A value with its interval; null where it is undefined.
Json ToJson(const Series& series);
Json ToJson(const Overlap& overlap);
// All figures, with the checksums, seeds and versions behind them.
Json ResultsAsJson(const Study& study, std::span<const TestResult> results, std::uint64_t seed);

// One page that needs no other file. `json` is that of the same results.
std::string ReportPage(const Json& json, std::span<const TestResult> results,
                       std::span<const Chapter> chapters);

}  // namespace wordkin
