// The answers in contention for one word, and the word as they relate to it.
#pragma once

#include <vector>

#include "fst/locator.h"
#include "hybrid/pipeline/candidate.h"

namespace wordkin {

struct Candidates {
  Candidates(const Grammar& its_grammar, const Lexicon& its_lexicon)
      : grammar(its_grammar), lexicon(its_lexicon) {}

  // The member in this letter case.
  Member Cased(Member member, bool upper) const;
  // Returns the index of the candidate, which it adds unless its words are there.
  size_t AddNew(const Candidate& candidate);
  // Appends the candidate as the network would write it.
  void AppendOutput(const Candidate& candidate, Letters& output) const;

  const Grammar& grammar;
  const Lexicon& lexicon;
  Task task = Task::kRetrieve;
  Word word;  // With its letter case restored.
  Letters typed;
  int slot = -1;  // Of the grammar; negative in retrieval.
  // The slot's place when the pack was trained, whatever the grammar has gained since.
  int trained_slot = -1;
  Member self;  // The word itself, as the lexicon knows it.
  bool is_name = false;
  Location location;                    // Only retrieval has its ends.
  std::vector<std::uint8_t> forbidden;  // For Lattice::Input, in the narrow stages.
  std::vector<Candidate> all;
  // The words of the lattice's candidates, and of the lexicon's.
  Letters texts;
  Letters neighbours;
};

struct Scored {
  size_t index = 0;  // Of a candidate.
  float score = 0;
};

}  // namespace wordkin
