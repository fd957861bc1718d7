// A word's relatives: the dictionary words that descend from its root.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "fst/lexicon.h"
#include "hybrid/engine.h"

namespace wordkin {

class Families {
 public:
  // Reads the whole lexicon.
  Families(const Engine& engine, const Options& options);

  // The analyses of the main root of `lemma` (see Genealogy) and of its descendants through any
  // parent: generation by generation, and each in alphabetical order.
  std::vector<Answer> Of(const std::string& lemma) const;

 private:
  class Search;

  const Engine& engine_;
  Options options_;
  std::vector<std::pair<std::string, const Form*>> words_;  // Folded, of the dictionaries.
};

}  // namespace wordkin
