#include "fst/preloader.h"

#include <utility>
#include <vector>

namespace wordkin {

void Preload(const Lexicon& lexicon, std::span<const LettersView> words, bool both_ways) {
  struct Walk {
    Lexicon::Cursor cursor;
    LettersView rest;
    bool forward;
  };
  const WordGraph& graph = lexicon.graph();
  std::vector<Walk> walks;
  for (const LettersView word : words) {
    walks.push_back({graph.Start(), word, true});
    if (both_ways) walks.push_back({graph.BackwardStart(), word, false});
  }
  std::vector<const Entry*> entries;
  for (size_t kept = 0; !walks.empty(); walks.resize(std::exchange(kept, 0))) {
    for (auto [cursor, rest, forward] : walks) {
      cursor = graph.Step(cursor, forward ? rest.front() : rest.back());
      graph.Prefetch(cursor);
      walks[kept] = {cursor, {rest.data() + (forward ? 1 : 0), rest.size() - 1}, forward};
      kept += cursor.state != 0 && rest.size() > 1 ? 1 : 0;
      if (rest.size() == 1 && forward)
        __builtin_prefetch(entries.emplace_back(lexicon.EntryAt(cursor)));
    }
  }
  for (const Entry* entry : entries) {
    if (entry != nullptr) lexicon.Prefetch(*entry);
  }
}

}  // namespace wordkin
