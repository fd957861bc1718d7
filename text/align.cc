#include "text/align.h"

#include <algorithm>
#include <utility>

namespace wordkin {

Runs Align(LettersView source, LettersView target) {
  Runs runs;
  ForEachRun(source, target, [&](const Run& run) { runs.push_back(run); });
  return runs;
}

Letters Recase(const Word& source, LettersView target, Initial initial) {
  Letters cased(target);
  if (cased.empty() || source.letters.empty()) return cased;
  const bool inner_capitals =
      LettersView(source.letters).substr(1) != LettersView(source.folded).substr(1);
  const bool hyphenated = target.find('-') != LettersView::npos;
  bool initial_moved = false;
  if (inner_capitals || (hyphenated && source.casing != Casing::kLower)) {
    for (const Run& run : Align(source.folded, target)) {
      std::copy_n(&source.letters[run.source_begin], run.size, &cased[run.target_begin]);
      if (run.source_begin > 0 || run.target_begin == 0) continue;
      // A capital stays after a hyphen (un-American), but not inside a word (Unglück).
      initial_moved = target[run.target_begin - 1] == '-';
      if (!initial_moved && source.casing != Casing::kUpper) {
        cased[run.target_begin] = target[run.target_begin];
      }
    }
  }
  const bool acronym = cased.size() > 1 && IsUpper(cased[0]) && IsUpper(cased[1]);
  if (initial == Initial::kUpper ||
      (initial == Initial::kAsSource && source.casing != Casing::kLower && !initial_moved)) {
    cased[0] = ToUpper(cased[0]);
  } else if (initial == Initial::kLower && !acronym) {
    cased[0] = target[0];
  }
  return cased;
}

Word Respell(const Word& typed, Letters letters) {
  Word word{.folded = Fold(letters), .casing = CasingOf(letters)};
  word.letters = std::move(letters);
  int source = 0;
  const auto reach = [&](int end, int limit) {
    while (std::cmp_less(word.offsets.size(), end)) {
      word.offsets.push_back(typed.Offset(std::min(source++, limit)));
    }
    source = limit;
  };
  for (const Run& run : Align(typed.folded, word.folded)) {
    reach(run.target_begin, run.source_begin);
    reach(run.target_end(), run.source_end());
  }
  const int size = static_cast<int>(typed.folded.size());
  reach(static_cast<int>(word.folded.size()), size);
  word.offsets.push_back(typed.Offset(size));
  return word;
}

}  // namespace wordkin
