// The generator of retrieval.

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/generator.h"
#include "text/align.h"

namespace wordkin {
namespace {

class ParentGenerator final : public Generator {
 public:
  Lattice::Pruning pruning(const Grammar& grammar, bool narrow) const override {
    const Lattice::Pruning usual = Lattice::UsualPruning(grammar);
    return narrow && usual != Lattice::Pruning::kNone ? Lattice::Pruning::kCompoundGuesses : usual;
  }

  float beam_width() const override { return 9; }

  // A parent may differ from the word in letter case alone (essen, Essen), but it must differ.
  bool IsItself(const Candidates& candidates, const Candidate& candidate) const override {
    const Member& first = candidate.members[0];
    return candidate.members.size() == 1 && first.folded == candidates.word.folded &&
           (first.upper == candidates.self.upper ||
            Spell(candidates, first) == candidates.word.letters);
  }

  // Spaces separate parents.
  bool IsWellFormed(const Candidate& candidate) const override {
    bool space = false;
    for (const Member& member : candidate.members) {
      for (const char32_t letter : member.folded) space |= IsSpace(letter);
    }
    return !space;
  }

  // "Unmotivated" goes first.
  void Complete(Candidates& candidates) const override {
    candidates.all.insert(candidates.all.begin(), {.members = {candidates.self}});
  }

 private:
  bool Restores(const Word& /*word*/) const override { return true; }

  bool Accepts(LettersView folded, Span share) const override {
    return folded.front() != '-' && folded.back() != '-' &&
           (share.begin == 0 || IsAlphanumeric(folded.front()));
  }

  PosSet Wanted(const Grammar::RuleInfo& rule, size_t member) const override {
    return rule.from[member];
  }

  // A parent is spelt as each dictionary form that the rule can take (essen, Essen), and otherwise
  // follows the typed word.
  Cases OpenCases(const Candidates& candidates, const Member& member, bool last) const override {
    const bool nouns = candidates.grammar.CapitalizesNouns();
    const bool typed_upper = IsUpper(candidates.word.letters[member.share.begin]);
    // Where nouns are capitalised, a head is like the word, and a modifier most often a noun.
    const bool guess = typed_upper || (nouns && (!last || candidates.self.upper));
    if (member.entry == nullptr) return {guess};
    const auto serves = [&](bool upper) {
      const Form* form = FormWithInitial(candidates.lexicon, member.entry, upper);
      return IsListed(form) && Serves(form->pos, member.wanted);
    };
    if (!serves(!guess)) return {guess};
    if (serves(guess)) return {guess, true};
    const bool may_be_name = !nouns && typed_upper;
    return {!guess, may_be_name};
  }

  Letters SpellOther(const Candidates& candidates, const Member& member) const override {
    if (!IsListed(member.form))
      return Recase(candidates.word, member.folded,
                    member.upper ? Initial::kUpper : Initial::kLower);
    const Form* standard = candidates.lexicon.Standard(member.form);
    return standard != nullptr ? candidates.lexicon.Spelling(*standard)
                               : member.form->Spell(member.folded);
  }

  void DescribeWords(const Candidates& candidates, const Candidate& candidate,
                     const Grammar::RuleInfo* rule, Answer& answer) const override {
    answer.word = ToUtf8(candidates.typed);
    answer.lemma = ToUtf8(Spell(candidates, candidates.self));
    answer.pos = PosOf(candidates.self, rule == nullptr ? kAnyPos : rule->to);
    for (const Member& member : candidate.members) {
      const Span share = member.share;
      const int next =
          &member == &candidate.members.back() ? share.end : (&member + 1)->share.begin;
      answer.parents.push_back(
          {ToUtf8(Spell(candidates, member)), PosOf(member, member.wanted),
           candidates.word.Offset(share.begin), candidates.word.Offset(share.end),
           ToUtf8(LettersView(candidates.typed).substr(share.end, next - share.end))});
    }
  }
};

}  // namespace

const Generator& Generator::OfParents() {
  static const ParentGenerator generator;
  return generator;
}

}  // namespace wordkin
