// The network's outputs (see neural/script.h) as words.
#pragma once

#include <span>

#include "absl/container/inlined_vector.h"
#include "neural/script.h"
#include "text/word.h"

namespace wordkin {

Letters ToOutput(const Word& input, std::span<const Letters> parts);

struct OutputPart {
  LettersView letters;
  bool whole = false;  // False for the last part of an unfinished output.
  bool last = false;
  bool other_case = false;
};

using OutputParts = absl::InlinedVector<OutputPart, 5>;

OutputParts SplitOutput(LettersView output);

}  // namespace wordkin
