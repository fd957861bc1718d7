// A count of hits.
#pragma once

namespace wordkin {

struct Tally {
  void Add(bool hit) {
    hits += hit ? 1 : 0;
    ++count;
  }
  double rate() const { return count == 0 ? 0 : static_cast<double>(hits) / count; }

  int hits = 0;
  int count = 0;
};

}  // namespace wordkin
