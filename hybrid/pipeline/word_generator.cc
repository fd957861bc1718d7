// The generator of derivation.

#include <algorithm>
#include <limits>

#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/generator.h"
#include "hybrid/pipeline/shares.h"
#include "text/align.h"

namespace wordkin {
namespace {

// For each of the base's last few lengths, this many words that start so.
constexpr size_t kNeighbours = 8;
constexpr size_t kNeighbourCut = 4;

// An irregular word (serve, service) is too rare a case for any rule or for the network to make it,
// but it mostly starts like its base.
void AddNeighbours(Candidates& candidates) {
  const LettersView base = candidates.word.folded;
  candidates.neighbours.clear();
  absl::InlinedVector<const Entry*, (kNeighbourCut + 1) * kNeighbours> entries;
  absl::InlinedVector<size_t, (kNeighbourCut + 1) * kNeighbours> ends;
  const size_t least_shared = base.size() <= 4 ? 2 : 3;
  for (size_t cut = 0; cut <= kNeighbourCut && cut + least_shared <= base.size(); ++cut) {
    const LettersView start = base.substr(0, base.size() - cut);
    const Lexicon::Cursor cursor = candidates.lexicon.Walk(start);
    for (const Entry* entry : candidates.lexicon.Commonest(cursor, kNeighbours)) {
      if (std::ranges::find(entries, entry) != entries.end()) continue;
      entries.push_back(entry);
      candidates.lexicon.Complete(cursor, *entry, candidates.neighbours.append(start));
      ends.push_back(candidates.neighbours.size());
    }
  }
  for (size_t begin = 0; const size_t end : ends) {
    const LettersView neighbour = LettersView(candidates.neighbours).substr(begin, end - begin);
    begin = end;
    if (neighbour == base) continue;
    const Member member{neighbour, candidates.lexicon.Find(neighbour)};
    for (const bool upper : {false, true}) {
      Candidate candidate{.members = {candidates.Cased(member, upper)},
                          .word_class = WordClass::kDerivative,
                          .rule = Candidate::kLexicon};
      if (!IsListed(candidate.members[0].form) ||
          (candidates.grammar.capitalized() == 0 && upper != candidates.self.upper))
        continue;
      AlignShares(candidates.task, candidates.word.folded, candidate.members);
      candidates.AddNew(candidate);
    }
  }
}

class WordGenerator final : public Generator {
 public:
  Lattice::Pruning pruning(const Grammar& /*grammar*/, bool /*narrow*/) const override {
    return Lattice::Pruning::kNone;
  }

  float beam_width() const override { return std::numeric_limits<float>::infinity(); }

  void Widen(Candidates& candidates) const override {
    AddNeighbours(candidates);
    if (candidates.all.empty())
      candidates.all.push_back(
          {.members = {candidates.self}, .word_class = WordClass::kDerivative});
  }

 private:
  bool Restores(const Word& word) const override { return word.casing == Casing::kUpper; }

  PosSet Wanted(const Grammar::RuleInfo& rule, size_t /*member*/) const override { return rule.to; }

  // Where only names are capitalised, a noun made from one is a name too, and an adjective is none.
  Cases OpenCases(const Candidates& candidates, const Member& member,
                  bool /*last*/) const override {
    if (!candidates.self.upper || candidates.grammar.capitalized() != kName)
      return {candidates.self.upper};
    const bool noun = (member.wanted & (kNoun | kName)) != 0;
    return {noun, noun && (member.wanted & ~(kNoun | kName)) != 0};
  }

  Letters SpellOther(const Candidates& candidates, const Member& member) const override {
    const bool as_base =
        !candidates.grammar.CapitalizesNouns() && member.upper == candidates.self.upper;
    if (as_base) return Recase(candidates.word, member.folded, Initial::kAsSource);
    return Recase(candidates.word, member.folded, member.upper ? Initial::kUpper : Initial::kLower);
  }

  void DescribeWords(const Candidates& candidates, const Candidate& candidate,
                     const Grammar::RuleInfo* rule, Answer& answer) const override {
    const Member& derived = candidate.members[0];
    answer.word = ToUtf8(Spell(candidates, derived));
    answer.pos = PosOf(derived, derived.wanted);
    answer.parents.push_back({ToUtf8(candidates.word.letters),
                              PosOf(candidates.self, rule == nullptr ? kAnyPos : rule->from[0]),
                              derived.share.begin, derived.share.end});
  }
};

}  // namespace

const Generator& Generator::OfWords() {
  static const WordGenerator generator;
  return generator;
}

}  // namespace wordkin
