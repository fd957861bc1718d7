// Turns a grammar's tree into transducers. fst/labels.h shows their two tapes.
#include <algorithm>

#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "fst/grammar.h"
#include "fst/machine.h"
#include "text/sections.h"

namespace wordkin {
namespace {

constexpr int kMaxRuleStates = 20000;
constexpr int kMaxStates = 200000;

using Labels = std::vector<Label>;

Labels ToLabels(LettersView letters) { return {letters.begin(), letters.end()}; }
Machine Copy(const Labels& labels) { return Machine::Path(labels, labels); }
Machine Write(const Labels& labels) { return Machine::Path({}, labels); }

Labels Joined(const std::vector<Word>& parents) {
  Labels labels;
  for (const Word& parent : parents) {
    if (!labels.empty()) labels.push_back(kJoin);
    labels.insert(labels.end(), parent.folded.begin(), parent.folded.end());
  }
  return labels;
}

absl::Status Optimize(Machine& machine, const Place& place, std::string_view name) {
  if (machine.Optimize(kMaxRuleStates)) return absl::OkStatus();
  return place.Error(absl::StrCat("'", name, "' needs more than ", kMaxRuleStates, " states"));
}

// An acceptor. `edge` is what `#` stands for.
Machine CompilePattern(const Pattern& pattern, const Machine& edge = {}) {
  Machine machine = Copy(ToLabels(pattern.letters));
  switch (pattern.kind) {
    case Pattern::kLetters:
    case Pattern::kSequence:
      for (const Pattern& child : pattern.children) machine.Then(CompilePattern(child, edge));
      return machine;
    case Pattern::kChoice:
      machine = Machine();
      [[fallthrough]];
    case Pattern::kOptional:
      for (const Pattern& child : pattern.children) machine.Or(CompilePattern(child, edge));
      return machine;
    case Pattern::kRepeated:
      return CompilePattern(pattern.children[0], edge).Repeat();
    case Pattern::kSeam:
      return Copy({kOpen}).Or(Copy({kClose})).Or(Copy({kClose, kOpen}));
    case Pattern::kEdge:
      break;
  }
  return edge;
}

class Compiler {
 public:
  explicit Compiler(const Syntax& syntax) : syntax_(syntax), letters_(ToLabels(syntax.alphabet)) {
    letters_.push_back(kOther);
    stem_ = Machine::AnyOf(letters_).Then(Machine::AnyOf(letters_).Repeat());
  }

  absl::StatusOr<std::string> Run() {
    for (const Spelling& spelling : syntax_.spellings) {
      ABSL_ASSIGN_OR_RETURN(spellings_.emplace_back(), CompileSpelling(spelling));
    }
    std::vector<int> all;
    std::vector<std::vector<int>> by_slot(syntax_.slots.size());
    for (const Rule& rule : syntax_.rules) {
      all.push_back(static_cast<int>(all.size()));
      if (rule.slot >= 0) by_slot[rule.slot].push_back(all.back());
      ABSL_ASSIGN_OR_RETURN(rules_.emplace_back(), CompileRule(rule, all.back()));
    }
    ABSL_ASSIGN_OR_RETURN(Machine analyzer, Unite(all));
    Machine generator;
    Label slot = kFirstSlot;
    for (const std::vector<int>& members : by_slot) {
      ABSL_ASSIGN_OR_RETURN(const Machine united, Unite(members));
      generator.Or(Machine::Path(Labels{slot++}, {}).Then(united));
    }
    std::string bytes;
    AppendSection(Transducer::Pack(analyzer.Invert().Edges()), bytes);
    AppendSection(Transducer::Pack(generator.Edges()), bytes);
    AppendTables(bytes);
    return bytes;
  }

 private:
  Labels LettersAnd(Labels more) const {
    more.insert(more.end(), letters_.begin(), letters_.end());
    return more;
  }

  absl::StatusOr<Machine> CompileSpelling(const Spelling& spelling) const {
    Machine change;
    for (const auto& [from, to] : spelling.changes) {
      change.Or(CompilePattern(from).EraseOutput().Then(Write(ToLabels(to))));
    }
    Machine left = CompilePattern(spelling.left, Copy({kTextStart}).Or(Copy({kTextStart, kOpen})));
    Machine right = CompilePattern(spelling.right, Copy({kTextEnd}).Or(Copy({kClose, kTextEnd})));
    // Thrax has no limit on size, so first try here the automata that it will determinise.
    const Labels labels = LettersAnd({kOpen, kClose});
    const Machine text = Machine::AnyOf(labels).Repeat();
    for (Machine trial : {Machine(text).Then(left), Machine(text).Then(Machine(right).Reverse())}) {
      ABSL_RETURN_IF_ERROR(Optimize(trial, spelling.place, spelling.name));
    }
    Machine rewrite = Machine::Rewrite(change, left, right, labels);
    ABSL_RETURN_IF_ERROR(Optimize(rewrite, spelling.place, spelling.name));
    return rewrite;
  }

  Machine CompilePiece(const Piece& piece) const {
    if (piece.kind == Piece::kStem) return stem_;
    Machine machine = CompilePattern(piece.pattern);
    if (piece.kind == Piece::kAdd) machine.EraseInput();
    if (piece.kind == Piece::kRemove) machine.EraseOutput();
    return machine;
  }

  // At both ends, added letters come before removed ones: analysis then reads an affix before it
  // guesses what the affix replaced.
  Machine CompilePart(const Part& part) const {
    const auto kept = [](const Piece& piece) { return piece.kind <= Piece::kKeep; };
    const auto first = std::ranges::find_if(part, kept);
    const auto last = std::find_if(part.rbegin(), part.rend(), kept).base();
    Machine machine = Copy({});
    const auto append = [&](std::span<const Piece> pieces, Piece::Kind kind) {
      for (const Piece& piece : pieces) {
        if (piece.kind == kind) machine.Then(CompilePiece(piece));
      }
    };
    append({part.begin(), first}, Piece::kAdd);
    machine.Then(Write({kOpen}));
    append({part.begin(), first}, Piece::kRemove);
    for (const Piece& piece : std::span(first, last)) machine.Then(CompilePiece(piece));
    machine.Then(Write({kClose}));
    append({last, part.end()}, Piece::kAdd);
    append({last, part.end()}, Piece::kRemove);
    return machine;
  }

  absl::StatusOr<Machine> CompileRule(const Rule& rule, int index) const {
    Machine machine;
    for (const std::vector<Part>& parts : rule.forms) {
      Machine form = CompilePart(parts[0]);
      for (const Part& part : std::span(parts).subspan(1)) {
        form.Then(Machine::Path(Labels{kJoin}, {})).Then(CompilePart(part));
      }
      machine.Or(form);
    }
    for (const Rule::Step& step : rule.steps) {
      ABSL_RETURN_IF_ERROR(Optimize(machine, rule.place, rule.name));
      const Machine unchanged = step.optional ? machine : Machine();
      machine.Compose(spellings_[step.spelling]).Or(unchanged);
    }
    const auto tag = [&](bool exception) {
      const Labels labels = {Tag(index, exception)};
      return Machine::Path(labels, labels, rule.weight);
    };
    Machine bases;
    Machine exceptions;
    for (const Pair& pair : rule.exceptions) {
      bases.Or(Copy(Joined(pair.parents)));
      if (pair.word.folded.empty()) continue;
      exceptions.Or(Machine::Path(Joined(pair.parents), ToLabels(pair.word.folded)));
    }
    if (!rule.exceptions.empty()) machine.Without(bases, LettersAnd({kJoin}));
    machine.Then(tag(false)).Or(exceptions.Then(tag(true)));
    ABSL_RETURN_IF_ERROR(Optimize(machine, rule.place, rule.name));
    return machine;
  }

  // Half by half, so that rules share their stem loops early and no subset grows large.
  absl::StatusOr<Machine> Unite(std::span<const int> members) const {
    if (members.size() <= 1) return members.empty() ? Machine() : rules_[members[0]];
    ABSL_ASSIGN_OR_RETURN(Machine united, Unite(members.first(members.size() / 2)));
    ABSL_ASSIGN_OR_RETURN(const Machine rest, Unite(members.subspan(members.size() / 2)));
    if (united.Or(rest).Optimize(kMaxStates)) return united;
    const Rule& first = syntax_.rules[members.front()];
    return first.place.Error(absl::StrCat("the rules from '", first.name, "' to '",
                                          syntax_.rules[members.back()].name,
                                          "' together need more than ", kMaxStates, " states"));
  }

  void AppendTables(std::string& bytes) const {
    std::vector<Grammar::RuleInfo> infos;
    std::string names;
    for (const Rule& rule : syntax_.rules) {
      Grammar::RuleInfo& info = infos.emplace_back();
      info.name_begin = names.size();
      info.name_size = rule.name.size();
      names += rule.name;
      std::ranges::copy(rule.from, info.from.begin());
      info.slot = static_cast<std::int16_t>(rule.slot);
      info.to = rule.to;
      info.induced = rule.induced ? 1 : 0;
    }
    AppendSection(syntax_.alphabet, bytes);
    AppendSection(infos, bytes);
    AppendSection(names, bytes);
    AppendSection(absl::StrJoin(syntax_.slots, " "), bytes);
    AppendSection(std::span(&syntax_.capitalized, 1), bytes);
  }

  const Syntax& syntax_;
  Labels letters_;
  Machine stem_;
  std::vector<Machine> spellings_;
  std::vector<Machine> rules_;
};

}  // namespace

absl::StatusOr<std::string> CompileGrammar(const Syntax& syntax) { return Compiler(syntax).Run(); }

}  // namespace wordkin
