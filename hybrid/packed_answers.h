// Answers as bytes, for the cache. They mean nothing to another process.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hybrid/answer.h"

namespace wordkin {

void PackAnswers(std::span<const Answer> answers, std::string& bytes);
std::vector<Answer> UnpackAnswers(std::string_view bytes);

}  // namespace wordkin
