// The stage "generate", and all else in which the two tasks differ: what a path of the lattice
// proposes, and how a candidate is spelt and described.
#pragma once

#include <memory>

#include "absl/status/status.h"
#include "fst/lattice.h"
#include "hybrid/pipeline/candidates.h"

namespace wordkin {

// It holds no state.
class Generator {
 public:
  // The letter cases that a word may start with: one, or both in order.
  struct Cases {
    bool first_upper = false;
    bool both = false;
  };

  static const Generator& For(Task task) { return task == Task::kDerive ? OfWords() : OfParents(); }

  virtual ~Generator() = default;

  // Starts on a word that is not empty, with no candidates. Its location is set.
  void Start(const Word& word, Candidates& candidates) const;
  // How its lattices are pruned, for the narrow ranker or for the combiner.
  virtual Lattice::Pruning pruning(const Grammar& grammar, bool narrow) const = 0;

  // Paths that cost this much more than the cheapest are dropped.
  virtual float beam_width() const = 0;
  // Sets all of the candidate but its letter case and its cost. False if the path can be no answer.
  bool Read(const Candidates& candidates, const Lattice& lattice, const Lattice::Path& path,
            Candidate& candidate) const;
  Cases CasesOf(const Candidates& candidates, const Member& member, bool last) const;
  // Whether a candidate in its letter case is only the word again.
  virtual bool IsItself(const Candidates& /*candidates*/, const Candidate& /*candidate*/) const {
    return false;
  }
  virtual bool IsWellFormed(const Candidate& /*candidate*/) const { return true; }
  // Adds to the lattice's candidates what every ranker needs.
  virtual void Complete(Candidates& /*candidates*/) const {}
  // Adds what only the combiner is given. There is then one candidate at least.
  virtual void Widen(Candidates& /*candidates*/) const {}

  // Returns the index of the candidate for this output of the network, which it adds if it is new.
  // The text must outlive the candidate.
  size_t AddProposal(LettersView output, Candidates& candidates) const;

  Letters Spell(const Candidates& candidates, const Member& member) const;
  Answer Describe(const Candidates& candidates, const Candidate& candidate) const;

 protected:
  static std::string_view PosOf(const Member& member, PosSet wanted);

 private:
  static const Generator& OfParents();
  static const Generator& OfWords();

  // Whether to restore the word's letter case.
  virtual bool Restores(const Word& word) const = 0;
  virtual bool Accepts(LettersView /*folded*/, Span /*share*/) const { return true; }
  virtual PosSet Wanted(const Grammar::RuleInfo& rule, size_t member) const = 0;
  // For a member whose part of speech leaves its letter case open.
  virtual Cases OpenCases(const Candidates& candidates, const Member& member, bool last) const = 0;
  // Of a member that is not the word itself.
  virtual Letters SpellOther(const Candidates& candidates, const Member& member) const = 0;
  // Sets the words of the answer. `rule` may be null.
  virtual void DescribeWords(const Candidates& candidates, const Candidate& candidate,
                             const Grammar::RuleInfo* rule, Answer& answer) const = 0;
};

// A name may come from another name (Parisian, Nordamerika), but Goldberg is no kind of Berg.
bool SplitsName(const Candidates& candidates, const Candidate& candidate);

}  // namespace wordkin
