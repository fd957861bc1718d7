// Finds the rule and the spans for each analysis of a core, and stores them as answers.
#pragma once

#include <string>

#include "fst/lattice.h"
#include "hybrid/core/core_file.h"

namespace wordkin {

// One thread's. All three arguments must outlive it.
class CoreLinker {
 public:
  CoreLinker(const CoreFile& file, const Grammar& grammar, const Lexicon& lexicon)
      : file_(file), grammar_(grammar), lexicon_(lexicon) {}

  struct Match {
    // A rule that a person wrote makes the link, with these parts of speech.
    bool regular() const { return written && fits; }

    const Lattice::Path* path = nullptr;  // Null if no rule makes it. Valid until the next call.
    bool written = false;
    bool fits = false;
  };

  // The best path from the entry's word to these parents: a regular one, then one whose parts of
  // speech fit, then the lightest.
  Match Find(const CoreEntry& entry, const CoreEntry::Analysis& parents);

 private:
  Match BestPath(const CoreEntry& entry, const CoreEntry::Analysis& parents) const;

  const CoreFile& file_;
  const Grammar& grammar_;
  const Lexicon& lexicon_;
  Lattice lattice_;
};

// Returns bytes for AnswerTable::Take.
std::string CompileCore(const CoreFile& file, const Grammar& grammar, const Lexicon& lexicon);

}  // namespace wordkin
