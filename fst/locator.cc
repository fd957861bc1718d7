#include "fst/locator.h"

#include <utility>

namespace wordkin {

void Locator::Add(LettersView folded, bool both_ways, Location& location) {
  asked_.push_back({folded, &location, both_ways});
}

void Locator::Run(const Lexicon& lexicon) {
  const WordGraph& graph = lexicon.graph();
  const auto side_of = [&](Lexicon::Cursor cursor) {
    return Location::Side{graph.Longer(cursor), cursor.at_word()};
  };
  walks_.clear();
  reached_.assign(2 * asked_.size(), {});
  for (size_t word = 0; word < asked_.size(); ++word) {
    const auto& [folded, location, both_ways] = asked_[word];
    const int size = static_cast<int>(folded.size());
    location->starts.assign(size + 1, {});
    location->ends.assign(both_ways ? size + 1 : 0, {});
    walks_.push_back({graph.Start(), &folded.front(), location->starts.data(), size, 1, 2 * word});
    if (both_ways)
      walks_.push_back(
          {graph.BackwardStart(), &folded.back(), &location->ends.back(), size, -1, 2 * word + 1});
  }
  for (size_t size = walks_.size(), kept = 0; size > 0; size = std::exchange(kept, 0)) {
    for (size_t i = 0; i < size; ++i) {
      const auto [cursor, letter, side, left, step, word] = walks_[i];
      *side = side_of(cursor);
      const Lexicon::Cursor next = reached_[word] = graph.Step(cursor, *letter);
      graph.Prefetch(next);
      walks_[kept] = {next, letter + (left > 1 ? step : 0), side + step, left - 1, step, word};
      kept += static_cast<size_t>(left > 1) & static_cast<size_t>(next.alive());
    }
  }
  for (size_t word = 0; word < asked_.size(); ++word) {
    const auto& [folded, location, both_ways] = asked_[word];
    __builtin_prefetch(location->entry = lexicon.Find(folded, reached_[2 * word]));
    location->starts.back() = side_of(reached_[2 * word]);
    if (both_ways) location->ends.front() = side_of(reached_[2 * word + 1]);
  }
  for (const Asked& each : asked_) {
    if (each.location->entry != nullptr) lexicon.Prefetch(*each.location->entry);
  }
  asked_.clear();
}

}  // namespace wordkin
