#include "hybrid/pipeline/generator.h"

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/costs.h"
#include "hybrid/pipeline/shares.h"
#include "neural/output.h"

namespace wordkin {

void Generator::Start(const Word& word, Candidates& candidates) const {
  Word& own = candidates.word = word;
  candidates.typed = word.letters;
  candidates.all.clear();
  const Entry* entry = candidates.location.entry;
  if (Restores(own)) RestoreCase(candidates.grammar, candidates.lexicon, entry, own);
  const Span whole{0, static_cast<int>(own.folded.size())};
  candidates.self =
      candidates.Cased({own.folded, entry, nullptr, whole}, own.casing != Casing::kLower);
  candidates.is_name = candidates.task == Task::kRetrieve && candidates.self.upper &&
                       IsName(candidates.grammar, candidates.lexicon, entry);
}

bool Generator::Read(const Candidates& candidates, const Lattice& lattice,
                     const Lattice::Path& path, Candidate& candidate) const {
  candidate.word_class = ClassByParents(path.size);
  candidate.rule = path.rule;
  candidate.exception = path.exception;
  candidate.weight = path.weight;
  if (candidate.members.size() != path.size) candidate.members.resize(path.size);
  const std::span members(candidate.members);
  for (size_t i = 0; i < path.size; ++i) {
    const auto& [text, entry, share] = path.slots[i];
    const LettersView folded = lattice.Spelling(path.slots[i]);
    if (!Accepts(folded, share)) return false;
    members[i].folded = folded;
    members[i].entry = entry;
    members[i].share = share;
    members[i].wanted = Wanted(candidates.grammar.rules()[path.rule], i);
    members[i].composite =
        entry == nullptr && path.size > 1 && IsComposite(candidates.lexicon, folded);
  }
  if (!HasShares(path, candidates.grammar))
    AlignShares(candidates.task, candidates.word.folded, members);
  return true;
}

// A word follows its part of speech where the language capitalises some.
Generator::Cases Generator::CasesOf(const Candidates& candidates, const Member& member,
                                    bool last) const {
  const PosSet capitalized = candidates.grammar.capitalized();
  const bool may_be_upper = (member.wanted & capitalized) != 0;
  const bool may_be_lower = (member.wanted & ~capitalized) != 0;
  if (may_be_upper != may_be_lower && (candidates.grammar.CapitalizesNouns() || may_be_upper))
    return {may_be_upper};
  return OpenCases(candidates, member, last);
}

size_t Generator::AddProposal(LettersView output, Candidates& candidates) const {
  Candidate candidate{.rule = Candidate::kNetwork};
  for (const OutputPart& part : SplitOutput(output)) {
    candidate.members.push_back(
        candidates.Cased({part.letters, candidates.lexicon.Find(part.letters)},
                         candidates.self.upper != part.other_case));
  }
  candidate.word_class = ClassByParents(candidate.members.size());
  AlignShares(candidates.task, candidates.word.folded, candidate.members);
  if (IsItself(candidates, candidate)) candidate = {.members = {candidates.self}};
  candidate.splits_name = SplitsName(candidates, candidate);
  return candidates.AddNew(candidate);
}

Letters Generator::Spell(const Candidates& candidates, const Member& member) const {
  const Member& self = candidates.self;
  if (member.folded != self.folded || member.upper != self.upper)
    return SpellOther(candidates, member);
  return IsListed(self.form) ? candidates.word.letters : candidates.typed;
}

std::string_view Generator::PosOf(const Member& member, PosSet wanted) {
  const PosSet known = member.form == nullptr ? 0 : member.form->pos & kAnyPos;
  if ((known & wanted) != 0) return PosName(known & wanted);
  return PosName(known != 0 ? known : wanted);
}

Answer Generator::Describe(const Candidates& candidates, const Candidate& candidate) const {
  constexpr std::string_view kSources[] = {"none", "network", "lexicon"};
  const Grammar& grammar = candidates.grammar;
  const bool by_rule = candidate.rule >= 0;
  Answer answer{.word_class = candidate.word_class};
  answer.rule =
      by_rule ? grammar.RuleName(candidate.rule) : kSources[Candidate::kNoRule - candidate.rule];
  DescribeWords(candidates, candidate, by_rule ? &grammar.rules()[candidate.rule] : nullptr,
                answer);
  return answer;
}

bool SplitsName(const Candidates& candidates, const Candidate& candidate) {
  if (!candidates.is_name || candidate.word_class == WordClass::kUnmotivated) return false;
  const Member& head = candidate.members.back();
  return !head.upper ||
         (IsListed(head.form) && !IsName(candidates.grammar, candidates.lexicon, head.entry));
}

}  // namespace wordkin
