// What two related words have in common. Edit scripts, induced rules and letter case all rest on
// this one alignment. It needs the standard library alone.
#pragma once

#include "text/letters.h"

namespace wordkin {

// source[source_begin, +size) equals target[target_begin, +size).
struct Run {
  int source_end() const { return source_begin + size; }
  int target_end() const { return target_begin + size; }

  int source_begin = 0;
  int target_begin = 0;
  int size = 0;
};

// The first of them, by source and then by target. O(|source| |target|).
inline Run LongestRun(LettersView source, LettersView target) {
  const int source_size = static_cast<int>(source.size());
  const int target_size = static_cast<int>(target.size());
  Run best;
  for (int i = 0; i + best.size < source_size; ++i) {
    for (int j = 0; j + best.size < target_size && i + best.size < source_size; ++j) {
      if (source[i + best.size] != target[j + best.size]) continue;
      int size = 0;
      while (i + size < source_size && j + size < target_size &&
             source[i + size] == target[j + size]) {
        ++size;
      }
      if (size > best.size) best = {i, j, size};
    }
  }
  return best;
}

// Visits the longest shared run and the same on either side of it, from left to right. A single
// shared letter counts only where it starts both sides. The texts start at the end of `origin`.
void ForEachRun(LettersView source, LettersView target, const auto& visit, const Run& origin = {}) {
  const Run run = LongestRun(source, target);
  if (run.size == 0 || (run.size == 1 && run.source_begin + run.target_begin > 0)) return;
  if (run.source_begin > 0 && run.target_begin > 0) {
    ForEachRun(source.substr(0, run.source_begin), target.substr(0, run.target_begin), visit,
               origin);
  }
  const Run placed{origin.source_end() + run.source_begin, origin.target_end() + run.target_begin,
                   run.size};
  visit(placed);
  source.remove_prefix(run.source_end());
  target.remove_prefix(run.target_end());
  if (!source.empty() && !target.empty()) ForEachRun(source, target, visit, placed);
}

}  // namespace wordkin
