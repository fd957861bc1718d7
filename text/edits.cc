#include "text/edits.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "text/word.h"

namespace wordkin {

std::vector<LetterEdit> LetterEdits(LettersView source, LettersView target) {
  const size_t width = target.size() + 1;
  // Of what is left of both, from each pair of positions.
  std::vector<int> distances((source.size() + 1) * width);
  const auto left = [&](size_t i, size_t j) -> int& { return distances[i * width + j]; };
  for (size_t i = source.size() + 1; i-- > 0;) {
    for (size_t j = width; j-- > 0;) {
      left(i, j) = i == source.size() || j == target.size()
                       ? static_cast<int>(source.size() - i + target.size() - j)
                       : std::min({left(i + 1, j + 1) + (source[i] == target[j] ? 0 : 1),
                                   left(i + 1, j) + 1, left(i, j + 1) + 1});
    }
  }
  std::vector<LetterEdit> edits;
  for (size_t i = 0, j = 0; i < source.size() || j < target.size();) {
    const bool both = i < source.size() && j < target.size();
    LetterEdit::Kind kind = LetterEdit::kInsert;
    if (both && source[i] == target[j]) {
      kind = LetterEdit::kCopy;
    } else if (both && left(i + 1, j + 1) < left(i, j)) {
      kind = LetterEdit::kReplace;
    } else if (i < source.size() && left(i + 1, j) < left(i, j)) {
      kind = LetterEdit::kDelete;
    }
    edits.push_back({kind, kind >= LetterEdit::kReplace ? target[j] : 0});
    i += kind == LetterEdit::kInsert ? 0 : 1;
    j += kind == LetterEdit::kDelete ? 0 : 1;
  }
  return edits;
}

int EditDistance(LettersView source, LettersView target) {
  const std::vector<LetterEdit> edits = LetterEdits(source, target);
  return static_cast<int>(std::ssize(edits) -
                          std::ranges::count(edits, LetterEdit::kCopy, &LetterEdit::kind));
}

std::string Suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const auto folded = [](std::string_view text) {
    return Word::Parse(text).value_or(Word()).folded;
  };
  const Letters letters = folded(typed);
  // Two edits cover a swap of neighbours, but would turn any short name into any other.
  int closest = letters.size() > 3 ? 3 : 2;
  std::string suggestion;
  for (const std::string& name : names) {
    const int distance = EditDistance(letters, folded(name));
    if (distance >= closest || distance >= std::ssize(letters)) continue;
    closest = distance;
    suggestion = absl::StrCat("; did you mean '", name, "'?");
  }
  return suggestion;
}

}  // namespace wordkin
