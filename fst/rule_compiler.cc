#include "fst/rule_compiler.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status_macros.h"
#include "absl/strings/str_cat.h"

namespace wordkin {
namespace {

constexpr int kMaxRuleStates = 20000;
constexpr int kMaxExceptionStates = 2'000'000;
// Thrax multiplies the automata of a spelling's letters and of its two contexts.
constexpr double kMaxSpellingArcs = 2e6;
// A few seconds, and more for a grammar that is simply large.
constexpr std::int64_t kWork = 40'000'000;
constexpr std::int64_t kWorkForARule = 20'000;
constexpr std::int64_t kWorkForAnArc = 400;

Labels ToLabels(LettersView letters) { return {letters.begin(), letters.end()}; }
Machine Copy(const Labels& labels) { return Machine::Path(labels, labels); }
Machine Write(const Labels& labels) { return Machine::Path({}, labels); }

Machine TagPath(const Rule& rule, int index, bool exception) {
  const Labels labels = {Tag(index, exception)};
  return Machine::Path(labels, labels, rule.weight);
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

}  // namespace

Labels JoinedLabels(std::span<const Word> parents) {
  Labels labels;
  for (const Word& parent : parents) {
    if (!labels.empty()) labels.push_back(kJoin);
    labels.insert(labels.end(), parent.folded.begin(), parent.folded.end());
  }
  return labels;
}

RuleCompiler::RuleCompiler(const Syntax& syntax)
    : syntax_(&syntax), letters_(ToLabels(syntax.alphabet)), budget_{kWork} {
  letters_.push_back(kOther);
  stem_ = Machine::AnyOf(letters_).Then(Machine::AnyOf(letters_).Repeat());
  for (const Rule& rule : syntax.rules) {
    budget_.left += kWorkForARule + 20 * kWorkForAnArc * std::ssize(rule.exceptions);
  }
  for (const Graph& graph : syntax.graphs) {
    budget_.left += kWorkForAnArc * std::ssize(graph.edges);
    // What the transducer takes for any other letter includes those that only the grammar names.
    Labels others = letters_;
    std::erase_if(others, [&](Label letter) { return graph.letters.contains(letter); });
    auto& incoming = incoming_.emplace_back(graph.states);
    for (Transducer::Edge edge : graph.edges) {
      const bool any = edge.arc.input == kOther;
      for (const Label letter : any ? others : Labels{kEpsilon}) {
        if (any) edge.arc.input = edge.arc.output = letter;
        incoming[edge.arc.target].push_back(edge);
      }
    }
  }
}

absl::StatusOr<RuleCompiler> RuleCompiler::Create(const Syntax& syntax) {
  RuleCompiler compiler(syntax);
  for (const Spelling& spelling : syntax.spellings) {
    ABSL_ASSIGN_OR_RETURN(compiler.spellings_.emplace_back(), compiler.CompileSpelling(spelling));
  }
  return compiler;
}

Labels RuleCompiler::LettersAnd(Labels more) const {
  more.insert(more.end(), letters_.begin(), letters_.end());
  return more;
}

absl::Status RuleCompiler::Checked(bool fits, const Place& place, std::string_view what,
                                   std::string_view name) const {
  if (fits) return absl::OkStatus();
  return place.Error(absl::StrCat(
      "the ", what, " '", name, "' ",
      budget_.left < 0 ? "makes the grammar too slow to compile" : "needs too many states",
      "; shorten its long runs of classes, or of letters that may be absent"));
}

absl::StatusOr<Machine> RuleCompiler::CompileSpelling(const Spelling& spelling) {
  const auto check = [&](bool fits) {
    return Checked(fits, spelling.place, "spelling", spelling.name);
  };
  Machine change;
  Machine sources;
  for (const auto& [from, to] : spelling.changes) {
    sources.Or(CompilePattern(from));
    change.Or(CompilePattern(from).EraseOutput().Then(Write(ToLabels(to))));
  }
  Machine left = CompilePattern(spelling.left, Copy({kTextStart}).Or(Copy({kTextStart, kOpen})));
  Machine right = CompilePattern(spelling.right, Copy({kTextEnd}).Or(Copy({kClose, kTextEnd})));
  // Thrax has no limit on size, so first try here the automata that it will determinise.
  const Labels labels = LettersAnd({kOpen, kClose});
  double arcs = static_cast<double>(labels.size());
  for (const Machine& context : {left, Machine(right).Reverse(), Machine(sources).Reverse()}) {
    Machine trial = Machine::AnyOf(labels).Repeat().Then(context);
    ABSL_RETURN_IF_ERROR(check(trial.Optimize(kMaxRuleStates, budget_)));
    arcs *= trial.states();
  }
  ABSL_RETURN_IF_ERROR(
      check(arcs <= kMaxSpellingArcs && budget_.Spend(static_cast<std::int64_t>(10 * arcs))));
  // The last of them guesses where a match starts, and remembers each guess until it is borne out.
  Machine guesses = Machine::AnyOf(LettersAnd({kOpen, kClose, kTextEnd})).Repeat();
  guesses.Then(sources.Then(right).Reverse());
  ABSL_RETURN_IF_ERROR(check(guesses.Optimize(kMaxRuleStates, budget_) &&
                             guesses.MarkEnds(kJoin).Reverse().Optimize(kMaxRuleStates, budget_)));
  Machine rewrite = Machine::Rewrite(change, left, right, labels);
  ABSL_RETURN_IF_ERROR(check(rewrite.Optimize(kMaxRuleStates, budget_)));
  return rewrite;
}

Machine RuleCompiler::CompilePiece(const Piece& piece, bool waived) const {
  if (piece.kind == Piece::kStem) return stem_;
  Machine machine =
      waived ? Machine::AnyOf(ToLabels(syntax_->alphabet)).Repeat() : CompilePattern(piece.pattern);
  if (piece.kind == Piece::kAdd) machine.EraseInput();
  if (piece.kind == Piece::kRemove) machine.EraseOutput();
  return machine;
}

// At both ends, added letters come before removed ones: analysis then reads an affix before it
// guesses what the affix replaced.
Machine RuleCompiler::CompilePart(const Part& part, const Piece* waived) const {
  const auto kept = [](const Piece& piece) { return piece.kind <= Piece::kKeep; };
  const auto first = std::ranges::find_if(part, kept);
  const auto last = std::find_if(part.rbegin(), part.rend(), kept).base();
  Machine machine = Copy({});
  const auto append = [&](std::span<const Piece> pieces, Piece::Kind kind) {
    for (const Piece& piece : pieces) {
      if (piece.kind == kind) machine.Then(CompilePiece(piece, &piece == waived));
    }
  };
  append({part.begin(), first}, Piece::kAdd);
  machine.Then(Write({kOpen}));
  append({part.begin(), first}, Piece::kRemove);
  for (const Piece& piece : std::span(first, last))
    machine.Then(CompilePiece(piece, &piece == waived));
  machine.Then(Write({kClose}));
  append({last, part.end()}, Piece::kAdd);
  append({last, part.end()}, Piece::kRemove);
  return machine;
}

Machine RuleCompiler::CompileShape(const Shape& shape, const Piece* waived) const {
  Machine machine = CompilePart(shape.parts[0], waived);
  for (const Part& part : std::span(shape.parts).subspan(1)) {
    machine.Then(Machine::Path(Labels{kJoin}, {})).Then(CompilePart(part, waived));
  }
  return machine;
}

absl::StatusOr<Machine> RuleCompiler::CompileImport(const Rule& rule, const Rule::Import& import) {
  // Backwards from the end, so that the time is that of this rule's part of the transducer.
  absl::flat_hash_map<std::uint32_t, std::uint32_t> numbers = {{0, 0}};
  std::vector<std::uint32_t> states = {0};
  const auto number = [&](std::uint32_t state) {
    const auto [entry, added] = numbers.try_emplace(state, states.size());
    if (added) states.push_back(state);
    return entry->second;
  };
  const std::uint32_t end = number(import.end);
  std::vector<Transducer::Edge> edges;
  for (std::uint32_t next = 0; next < states.size(); ++next) {
    for (const auto& [source, arc] : incoming_[import.graph][states[next]]) {
      edges.push_back({number(source), {arc.input, arc.output, next, arc.weight}});
    }
  }
  Machine parents = stem_;
  for (size_t i = 1; i < rule.from.size(); ++i) parents.Then(Copy({kJoin})).Then(stem_);
  ABSL_RETURN_IF_ERROR(
      Checked(parents.Optimize(kMaxStates, budget_) &&
                  parents.Compose(Machine::FromEdges(edges, end), kMaxStates * 10, budget_),
              rule.place, "rule", rule.name));
  if (parents.WritesEndlessly(Machine::kInput) ||
      (rule.slot >= 0 && parents.WritesEndlessly(Machine::kOutput))) {
    return rule.place.Error(absl::StrCat("the rule '", rule.name,
                                         "' has a cycle that writes letters and reads none, so a "
                                         "word would have endless answers"));
  }
  return parents;
}

absl::StatusOr<Machine> RuleCompiler::CompileRule(int index) {
  const Rule& rule = syntax_->rules[index];
  const int most = rule.imports.empty() ? kMaxRuleStates : kMaxStates;
  const auto check = [&](bool fits) { return Checked(fits, rule.place, "rule", rule.name); };
  Machine machine;
  for (const Shape& shape : rule.shapes) machine.Or(CompileShape(shape));
  for (const Rule::Import& import : rule.imports) {
    ABSL_ASSIGN_OR_RETURN(const Machine imported, CompileImport(rule, import));
    machine.Or(imported);
  }
  for (const Rule::Step& step : rule.steps) {
    ABSL_RETURN_IF_ERROR(check(machine.Optimize(most, budget_)));
    const Machine unchanged = step.optional ? machine : Machine();
    ABSL_RETURN_IF_ERROR(check(machine.Compose(spellings_[step.spelling], 10 * most, budget_)));
    machine.Or(unchanged);
  }
  if (rule.exceptions.empty()) {
    machine.Then(TagPath(rule, index, /*exception=*/false));
  } else {
    ABSL_RETURN_IF_ERROR(check(machine.Optimize(most, budget_) && Except(index, machine)));
  }
  ABSL_RETURN_IF_ERROR(check(StandsApart(rule) || machine.Optimize(most, budget_)));
  return machine;
}

bool RuleCompiler::Except(int index, Machine& machine) {
  const Rule& rule = syntax_->rules[index];
  std::vector<std::pair<Labels, Labels>> bases;
  std::vector<std::pair<Labels, Labels>> words;
  for (const Pair& pair : rule.exceptions) {
    const Labels base = JoinedLabels(pair.parents);
    bases.emplace_back(base, base);
    if (!pair.word.folded.empty()) words.emplace_back(base, ToLabels(pair.word.folded));
  }
  Machine listed = Machine::AnyPath(bases);
  Machine irregular = Machine::AnyPath(words);
  if (!listed.Optimize(kMaxExceptionStates, budget_) ||
      !irregular.Optimize(kMaxExceptionStates, budget_)) {
    return false;
  }
  Machine regular = Machine::AllBut(listed, LettersAnd({kJoin}));
  if (!regular.Compose(machine, kMaxExceptionStates, budget_)) return false;
  machine = regular.Then(TagPath(rule, index, /*exception=*/false));
  machine.Or(irregular.Then(TagPath(rule, index, /*exception=*/true)));
  return true;
}

}  // namespace wordkin
