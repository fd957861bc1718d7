#include "fst/trace.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "text/edits.h"

namespace wordkin {
namespace {

constexpr size_t kMaxWays = 48;

// `others` are the letters that kOther stands for, in order.
Trace::Step Describe(const Labels& labels, LettersView others) {
  Trace::Step step;
  Letters marked;
  bool seam = false;
  for (const Label label : labels) {
    if (label == kOpen || label == kClose) {
      seam = !marked.empty();
      continue;
    }
    if (std::exchange(seam, false)) marked += '+';
    step.word += label == kOther ? others[0] : static_cast<char32_t>(label);
    if (label == kOther) others.remove_prefix(1);
    marked += step.word.back();
  }
  step.marked = ToUtf8(marked);
  return step;
}

const Pair* FindException(const Rule& rule, std::span<const Letters> parents, size_t after = 0) {
  for (const Pair& pair : std::span(rule.exceptions).subspan(after)) {
    if (std::ranges::equal(pair.parents, parents, {}, &Word::folded)) return &pair;
  }
  return nullptr;
}

}  // namespace

absl::StatusOr<Tracer> Tracer::Create(const Syntax& syntax) {
  ABSL_ASSIGN_OR_RETURN(RuleCompiler pieces, RuleCompiler::Create(syntax));
  return Tracer(syntax, std::move(pieces));
}

void Tracer::Run(const Trace& start, const Machine& machine, std::span<const Letters> parents,
                 std::vector<Trace>& traces) const {
  Labels input;
  Letters others;
  for (const Letters& parent : parents) {
    if (!input.empty()) input.push_back(kJoin);
    for (const char32_t letter : parent) {
      const bool named = std::ranges::binary_search(syntax_->alphabet, letter);
      input.push_back(named ? static_cast<Label>(letter) : kOther);
      if (!named) others += letter;
    }
  }
  std::vector<std::pair<Trace, Labels>> ways;
  for (Labels& output : machine.Apply(input, kMaxWays)) {
    ways.emplace_back(start, output).first.steps.push_back(Describe(output, others));
  }
  for (const Rule::Step& step : syntax_->rules[start.rule].steps) {
    const Machine& spelling = pieces_.spelling(step.spelling);
    for (const auto& [trace, before] : std::exchange(ways, {})) {
      const std::vector<Labels> afters = spelling.Apply(before, kMaxWays);
      Labels seamless = before;
      std::erase_if(seamless, IsSilent);
      const bool at_seam = afters == std::vector<Labels>{before} &&
                           spelling.Apply(seamless, 1) != std::vector<Labels>{seamless};
      const auto add = [&](const Labels& after, bool skipped) {
        if (ways.size() == kMaxWays) return;
        Trace::Step& next =
            ways.emplace_back(trace, after).first.steps.emplace_back(Describe(after, others));
        next.spelling = &syntax_->spellings[step.spelling];
        next.changed = after != before;
        next.skipped = skipped;
        next.at_seam = at_seam;
      };

      for (const Labels& after : afters) add(after, false);
      if (step.optional && std::ranges::count(afters, before) == 0) add(before, true);
    }
  }
  for (auto& [trace, labels] : ways) traces.push_back(std::move(trace));
}

// Whatever the exceptions say.
std::vector<Trace> Tracer::Regular(int index, std::span<const Letters> parents, bool waiving) {
  const Rule& rule = syntax_->rules[index];
  std::vector<Trace> traces;
  if (rule.from.size() != parents.size()) return traces;
  for (const Shape& shape : rule.shapes) {
    const size_t before = traces.size();
    Run({index, &shape}, pieces_.CompileShape(shape), parents, traces);
    if (!waiving || traces.size() > before) continue;
    for (const Part& part : shape.parts) {
      for (const Piece& piece : part) {
        if (piece.kind != Piece::kKeep && piece.kind != Piece::kRemove) continue;
        Run({.rule = index, .shape = &shape, .waived = &piece}, pieces_.CompileShape(shape, &piece),
            parents, traces);
      }
    }
  }
  for (const Rule::Import& import : rule.imports) {
    if (const auto machine = pieces_.CompileImport(rule, import); machine.ok())
      Run({index}, *machine, parents, traces);
  }
  return traces;
}

std::vector<Trace> Tracer::Apply(int index, std::span<const Letters> parents) {
  const Rule& rule = syntax_->rules[index];
  std::vector<Trace> traces;
  for (const Pair* pair = FindException(rule, parents); pair != nullptr;
       pair = FindException(rule, parents, pair - rule.exceptions.data() + 1)) {
    const Letters& word = pair->word.folded;
    traces.push_back(
        {.rule = index, .exception = pair, .steps = {{.marked = ToUtf8(word), .word = word}}});
  }
  return traces.empty() ? Regular(index, parents, /*waiving=*/false) : traces;
}

std::optional<Trace> Tracer::Closest(std::span<const Letters> parents, LettersView word, int slot) {
  std::optional<Trace> closest;
  std::tuple<int, bool, float> least;
  for (int index = 0; index < std::ssize(syntax_->rules); ++index) {
    const Rule& rule = syntax_->rules[index];
    if (slot >= 0 && rule.slot != slot) continue;
    for (Trace& trace : Regular(index, parents, /*waiving=*/true)) {
      trace.exception = FindException(rule, parents);
      // A rule that had the word, and then spelt it otherwise, came very close.
      const bool had_it = std::ranges::count(trace.steps, word, &Trace::Step::word) > 0;
      const int distance = std::min(EditDistance(trace.word(), word), had_it ? 1 : INT32_MAX);
      // The writer can mend a written rule, so an induced one has to come closer.
      const std::tuple score(
          distance + (trace.waived != nullptr ? 1 : 0) + (rule.origin == Origin::kInduced ? 2 : 0),
          trace.waived != nullptr, rule.weight);
      if (closest && score >= least) continue;
      closest = std::move(trace);
      least = score;
    }
  }
  return closest;
}

}  // namespace wordkin
