// Answers as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "hybrid/answer.h"

namespace wordkin {

using Json = nlohmann::ordered_json;

Json ToJson(const Answer& answer);

// To four places.
double Rounded(float confidence);

// With its line feed. Bytes that are not UTF-8 are replaced.
std::string ToLine(const Json& json);

}  // namespace wordkin
