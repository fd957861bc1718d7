// The stage "prune": the paths of a lattice become candidates, which get their letter case, are
// merged where their words are the same, and are cut down to the cheapest.
#pragma once

#include <span>
#include <vector>

#include "hybrid/pipeline/beam.h"
#include "hybrid/pipeline/generator.h"

namespace wordkin {

// One thread's.
class Pruner {
 public:
  // Sets the candidates, cheapest first. They outlive the lattice.
  void Prune(const Lattice& lattice, Candidates& candidates);

 private:
  void AddPath(const Generator& generator, const Lattice& lattice, const Lattice::Path& path,
               const Candidates& candidates);

  Beam beam_;
  Candidate candidate_;
  std::vector<const Lattice::Path*> order_;
};

}  // namespace wordkin
