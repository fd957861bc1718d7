// Takes splits out of a word's answers. In each function, `typed` is the text that was answered.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hybrid/answer.h"

namespace wordkin {

// Makes the answer leave the word whole. It keeps the confidence of the split that it was.
void Abstain(std::string_view typed, Answer& answer);

// If the best answer is among them, the word is left whole.
void WithholdDoubtful(std::string_view typed, float min_confidence, std::vector<Answer>& answers);

// Takes all the word's answers, and leaves `top`, which share the confidence of the forbidden ones.
// Each of `splits` is parents with spaces between them.
void WithholdForbidden(std::string_view typed, std::span<const std::string> splits, size_t top,
                       std::vector<Answer>& answers);

}  // namespace wordkin
