// Runs one rule a step at a time, to show how a word came out, or why it did not.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "fst/rule_compiler.h"

namespace wordkin {

// One way through a rule. Its words are folded, and it points into the syntax.
struct Trace {
  struct Step {
    const Spelling* spelling = nullptr;  // Null for the form.
    bool changed = false;
    bool skipped = false;  // It would have changed the word, but is a `maybe`.
    bool at_seam = false;  // It would have changed the word, were there no seam in its context.
    std::string marked;    // The word after it, with + at its seams.
    Letters word;
  };

  const Letters& word() const { return steps.back().word; }

  int rule = 0;
  const Shape* shape = nullptr;     // Null for an exception or an imported path.
  const Pair* exception = nullptr;  // Its word is empty if it leaves a gap.
  const Piece* waived = nullptr;    // A piece of the shape that does not fit the parents.
  std::vector<Step> steps;          // At least one.
};

class Tracer {
 public:
  // The syntax must outlive the tracer and its traces.
  static absl::StatusOr<Tracer> Create(const Syntax& syntax);

  // What the rule makes of these folded parents; a few dozen ways at most.
  std::vector<Trace> Apply(int rule, std::span<const Letters> parents);

  // Of all rules for this slot (any, if negative), the way that comes closest to the word. It may
  // have a piece waived, or be stopped by an exception.
  std::optional<Trace> Closest(std::span<const Letters> parents, LettersView word, int slot);

 private:
  Tracer(const Syntax& syntax, RuleCompiler pieces)
      : syntax_(&syntax), pieces_(std::move(pieces)) {}

  void Run(const Trace& start, const Machine& machine, std::span<const Letters> parents,
           std::vector<Trace>& traces) const;
  std::vector<Trace> Regular(int rule, std::span<const Letters> parents, bool waiving);

  const Syntax* syntax_;
  RuleCompiler pieces_;
};

}  // namespace wordkin
