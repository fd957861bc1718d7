#include "hybrid/core/core_compiler.h"

#include <algorithm>
#include <tuple>

#include "hybrid/core/answer_table.h"
#include "hybrid/pipeline/shares.h"

namespace wordkin {
namespace {

// How often a second opinion accepts an entry of each kind; docs/core.md gives the method.
constexpr float kRegularConfidence = 0.99F;
constexpr float kUnmotivatedConfidence = 0.995F;
constexpr float kIrregularConfidence = 0.96F;
constexpr float kAlternativeConfidence = 0.95F;

std::vector<Letters> Folded(const CoreEntry::Analysis& parents) {
  std::vector<Letters> folded;
  for (const Letters& parent : parents) folded.push_back(Fold(parent));
  return folded;
}

// The first that serves, or else the first. Null if there is none.
const CoreEntry* Serving(std::span<const CoreEntry* const> entries, PosSet wanted) {
  const auto found = std::ranges::find_if(
      entries, [&](const CoreEntry* entry) { return Serves(entry->pos, wanted); });
  return entries.empty() ? nullptr : (found == entries.end() ? entries[0] : *found);
}

Answer Unmotivated(const CoreEntry& entry) {
  return {.word = ToUtf8(entry.word),
          .pos = PosName(entry.pos),
          .rule = "none",
          .confidence = kUnmotivatedConfidence,
          .core = true,
          .homograph = entry.homograph};
}

Answer Describe(const CoreFile& file, const Grammar& grammar, const CoreEntry& entry,
                const CoreEntry::Analysis& parents, CoreLinker& linker) {
  Answer answer = Unmotivated(entry);
  if (parents.empty()) return answer;
  const CoreLinker::Match match = linker.Find(entry, parents);
  const Lattice::Path* path = match.path;
  const Grammar::RuleInfo* rule = path == nullptr ? nullptr : &grammar.rules()[path->rule];
  answer.word_class = ClassByParents(parents.size());
  // A rule for other parts of speech gives the spans, but it is not what made the word.
  answer.rule = match.fits ? grammar.RuleName(path->rule) : "core";
  answer.confidence = match.regular() ? kRegularConfidence : kIrregularConfidence;
  const std::vector<Letters> folded = Folded(parents);
  std::vector<Member> members;
  for (size_t i = 0; i < parents.size(); ++i)
    members.push_back(
        {.folded = folded[i], .share = path == nullptr ? Span() : path->slots[i].share});
  if (path == nullptr || !HasShares(*path, grammar))
    AlignShares(Task::kRetrieve, Fold(entry.word), members);
  for (size_t i = 0; i < parents.size(); ++i) {
    const PosSet wanted = match.fits ? rule->from[i] : kAnyPos;
    const CoreEntry* parent = Serving(file.Meant(entry, parents[i]), wanted);
    answer.parents.push_back({ToUtf8(parents[i]), PosName(parent == nullptr ? wanted : parent->pos),
                              members[i].share.begin, members[i].share.end, "",
                              parent == nullptr ? 0 : parent->homograph});
  }
  return answer;
}

}  // namespace

CoreLinker::Match CoreLinker::BestPath(const CoreEntry& entry,
                                       const CoreEntry::Analysis& parents) const {
  const std::vector<Letters> folded = Folded(parents);
  const auto rank = [](const Match& match) {
    return std::tuple(!match.regular(), !match.fits, match.path->weight, match.path->rule);
  };
  Match best;
  for (const Lattice::Path& path : lattice_.paths()) {
    if (!lattice_.Writes(path, folded)) continue;
    const Grammar::RuleInfo& rule = grammar_.rules()[path.rule];
    Match match{&path, rule.origin == Origin::kWritten, Serves(entry.pos, rule.to)};
    for (size_t i = 0; i < parents.size(); ++i) {
      const CoreEntry* parent = Serving(file_.Meant(entry, parents[i]), rule.from[i]);
      match.fits &= parent == nullptr || Serves(parent->pos, rule.from[i]);
    }
    if (best.path == nullptr || rank(match) < rank(best)) best = match;
  }
  return best;
}

// The pruned lattice is much smaller, and has nearly all links.
CoreLinker::Match CoreLinker::Find(const CoreEntry& entry, const CoreEntry::Analysis& parents) {
  const Letters folded = Fold(entry.word);
  Match match;
  for (const auto pruning : {Lattice::UsualPruning(grammar_), Lattice::Pruning::kNone}) {
    match = lattice_.Retrieve(grammar_, lexicon_, folded, pruning).ok() ? BestPath(entry, parents)
                                                                        : Match();
    if (match.regular()) break;
  }
  return match;
}

std::string CompileCore(const CoreFile& file, const Grammar& grammar, const Lexicon& lexicon) {
  CoreLinker linker(file, grammar, lexicon);
  std::vector<AnswerTable::Item> items;
  for (const CoreEntry& entry : file.entries()) {
    items.push_back({Describe(file, grammar, entry, entry.parents, linker)});
    for (const CoreEntry::Analysis& parents : entry.alternatives) {
      items.push_back({Describe(file, grammar, entry, parents, linker), /*alternative=*/true});
      items.back().answer.confidence = kAlternativeConfidence;
    }
  }
  std::string bytes;
  AnswerTable::Append(items, bytes);
  return bytes;
}

}  // namespace wordkin
