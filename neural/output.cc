#include "neural/output.h"

#include <algorithm>

namespace wordkin {

Letters ToOutput(const Word& input, std::span<const Letters> parts) {
  Letters output;
  for (const Letters& part : parts) {
    output += Fold(part);
    output += Mark(&part == &parts.back(), IsUpper(part[0]) != IsUpper(input.letters[0]));
  }
  return output;
}

OutputParts SplitOutput(LettersView output) {
  OutputParts parts;
  while (!output.empty()) {
    const size_t size = std::ranges::find_if(output, IsMark) - output.begin();
    const bool whole = size < output.size();
    parts.push_back({output.substr(0, size), whole, whole && IsLastMark(output[size]),
                     whole && output[size] % 2 == 1});
    output.remove_prefix(whole ? size + 1 : size);
  }
  return parts;
}

}  // namespace wordkin
