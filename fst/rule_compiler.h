// Turns single forms, spellings and rules into transducers. fst/labels.h shows their two tapes.
#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "fst/machine.h"
#include "fst/syntax.h"

namespace wordkin {

inline constexpr int kMaxStates = 200000;

// A rule with many exceptions is neither optimised nor merged with other rules. That would give
// each letter of each exception an arc for every letter of the alphabet and every other rule.
inline bool StandsApart(const Rule& rule) { return rule.exceptions.size() > 50; }

// All its work is bounded: past a limit it fails, and names the rule or the spelling.
class RuleCompiler {
 public:
  // The syntax must outlive it.
  static absl::StatusOr<RuleCompiler> Create(const Syntax& syntax);

  // With `waived`, one of its pieces, any letters may stand in that piece's place.
  Machine CompileShape(const Shape& shape, const Piece* waived = nullptr) const;
  const Machine& spelling(int index) const { return spellings_[index]; }
  // Each path ends with the rule's tag.
  absl::StatusOr<Machine> CompileRule(int index);
  // Of a `paths` line, with this many parents.
  absl::StatusOr<Machine> CompileImport(const Rule& rule, const Rule::Import& import);

  Budget& budget() { return budget_; }

 private:
  explicit RuleCompiler(const Syntax& syntax);

  Labels LettersAnd(Labels more) const;
  absl::Status Checked(bool fits, const Place& place, std::string_view what,
                       std::string_view name) const;
  absl::StatusOr<Machine> CompileSpelling(const Spelling& spelling);
  // Takes the excepted bases out of a rule's machine, and adds their words and the tags.
  [[nodiscard]] bool Except(int index, Machine& machine);
  Machine CompilePiece(const Piece& piece, bool waived) const;
  Machine CompilePart(const Part& part, const Piece* waived) const;

  const Syntax* syntax_;
  Labels letters_;
  Machine stem_;
  std::vector<Machine> spellings_;
  std::vector<std::vector<std::vector<Transducer::Edge>>> incoming_;  // By graph and state.
  Budget budget_;
};

// With kJoin between them.
Labels JoinedLabels(std::span<const Word> parents);

}  // namespace wordkin
