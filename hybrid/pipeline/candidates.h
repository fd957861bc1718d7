// The answers in contention for one word: the lattice's paths, given letter case, merged and
// pruned, and later the network's proposals.
#pragma once

#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/status.h"
#include "fst/lattice.h"
#include "hybrid/pipeline/beam.h"
#include "neural/script.h"

namespace wordkin {

class Candidates {
 public:
  // What AddLattice works in. One serves all words of a thread.
  struct Scratch {
    Lattice lattice;
    Beam beam;
    Candidate draft;
    std::vector<const Lattice::Path*> order;
  };

  // The vocabulary is the network's, or null without one.
  Candidates(const Grammar& grammar, const Lexicon& lexicon, const Vocabulary* vocabulary)
      : grammar_(grammar), lexicon_(lexicon), vocabulary_(vocabulary) {}

  // Starts on a word that is not empty, with no candidates. A negative slot means retrieval.
  void Reset(const Word& word, int slot);
  // Adds the grammar's candidates, cheapest first. In retrieval, "unmotivated" goes before them; in
  // derivation, words of the lexicon that start like the base follow them. Even if it fails, there
  // is a candidate.
  absl::Status AddLattice(Scratch& scratch);
  // Returns the index of the candidate for this output of the network, which it adds if it is new.
  // The text must outlive the candidate.
  size_t AddProposal(LettersView output);

  // Appends the candidate as the network would write it.
  void AppendOutput(const Candidate& candidate, Letters& output) const;
  Letters Spell(const Member& member) const;
  Answer Describe(const Candidate& candidate) const;

  const Grammar& grammar() const { return grammar_; }
  const Lexicon& lexicon() const { return lexicon_; }
  const Word& word() const { return word_; }
  // The slot's place when the pack was trained, whatever the grammar has gained since. -1 for
  // retrieval.
  int slot() const { return trained_slot_; }
  Task task() const { return slot_ < 0 ? Task::kRetrieve : Task::kDerive; }
  // The word itself, as the lexicon knows it.
  const Member& self() const { return self_; }
  bool is_name() const { return is_name_; }
  // Of the word, after AddLattice in retrieval: see Lexicon::CountRelatives.
  const std::vector<std::uint32_t>& starts() const { return starts_; }
  const std::vector<std::uint32_t>& ends() const { return ends_; }
  const std::vector<Candidate>& all() const { return all_; }

 private:
  // The letter cases that a word may start with: one, or both in order.
  struct Cases {
    bool first_upper = false;
    bool both = false;
  };

  Member Cased(Member member, bool upper) const;
  Cases Casings(const Member& member, bool last) const;
  Cases DerivedCasings(const Member& member) const;
  bool SplitsName(const Candidate& candidate) const;
  void AddPath(const Lattice::Path& path, Scratch& scratch);
  void KeepTexts();
  void AddNeighbours();
  // Returns the index of the candidate, which it adds unless its words are there.
  size_t AddNew(const Candidate& candidate);
  bool IsItself(const Candidate& candidate) const;
  Candidate Itself() const;

  const Grammar& grammar_;
  const Lexicon& lexicon_;
  const Vocabulary* vocabulary_;
  Word word_;  // For retrieval, with its letter case restored.
  Letters typed_;
  int slot_ = -1;
  int trained_slot_ = -1;
  bool is_name_ = false;
  Member self_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> ends_;
  // The words of the lattice's candidates, and of the lexicon's.
  Letters texts_;
  Letters neighbours_;
  std::vector<Candidate> all_;
};

}  // namespace wordkin
