#include "hybrid/ranking/narrow_features.h"

#include <algorithm>

#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

int ScoreBin(float score) { return Truncated(std::clamp(score, -9.0F, 9.0F) + 9); }

void WriteMember(FeatureWriter& add, Role role, const Member& member, const Evidence& evidence) {
  const auto& [entry, form, status, frequency] = evidence;
  const int length = Length(member.folded, 14);
  add("status", role | member.upper << 2 | Serves(form.pos, member.wanted) << 3 | status << 4);
  add("pos", role | form.pos << 2);
  add("length", role | length << 2 | evidence.Standing() << 8);
  add("frequency", role | (entry.frequency + 7) / 8 << 2);
  add("cased", role | CoarseBin(form.cased_frequency - entry.frequency) << 2 |
                   (form.inflected_frequency + 24) / 25 << 8);
  add("starts", role | entry.starts / 8 << 2 | std::min(length, 7) / 2 << 8);
  add("ends", role | entry.ends / 8 << 2 | std::min(length, 7) / 2 << 8);
}

// Many words part ways at a true seam, and few inside a morpheme.
void WriteSeam(FeatureWriter& add, const Candidates& candidates, int sort, size_t at) {
  const LettersView word = candidates.word.folded;
  if (at == 0 || at >= word.size()) return;
  const auto counts = [&](const std::vector<Location::Side>& words, int step) {
    const int here = Magnitude(words[at].longer);
    return sort | std::min(here, 10) << 2 |
           std::min(here - Magnitude(words[at + step].longer), 4) << 8 |
           std::min(Magnitude(words[at - step].longer) - here, 4) << 12;
  };
  add("seam starts", counts(candidates.location.starts, 1));
  add("seam ends", counts(candidates.location.ends, -1));
  add("seam", sort, Before(word, at, 1) << 42 | After(word, at, 2));
}

}  // namespace

NarrowFeaturizer::NarrowFeaturizer(const Grammar& grammar) {
  for (int rule = 0; rule < std::ssize(grammar.rules()); ++rule)
    rules_.push_back(RuleKey(grammar, rule));
}

void NarrowFeaturizer::WriteWord(const Candidates& candidates,
                                 const PathSelector::Selection& selection) {
  const Member& self = candidates.self;
  const LettersView word = self.folded;
  const int slot = candidates.trained_slot;
  add_("word", slot,
       Index(candidates.word.casing) | (word.find('-') == LettersView::npos) << 2 |
           candidates.is_name << 3 | (candidates.lexicon.Lemma(self.form) != nullptr) << 4);
  WriteMember(add_, kSelf, self, EvidenceOf(self));
  for (size_t size = 2; size <= 3; ++size) add_("word start", After(word, 0, size));
  for (size_t size = 1; size <= 3; ++size) add_("word end", slot, Packed(Last(word, size)));
  add_("long end", Last(word, 4));
  add_("best path", ScoreBin(selection.best) | made_.size() << 8);
  add_("left out", ScoreBin(selection.best_left_out));
  for (size_t i = 0; i < std::min<size_t>(made_.size(), 2); ++i) {
    add_("offer", rules_[made_[i].rule], IsListed(made_[i].members.back().form));
  }
  if (!made_.empty()) add_("best cost", Kind(made_.data()), Truncated(made_[0].cost));
  // Where many words start like the base, one of them may be the derived word.
  for (size_t cut = 0; slot >= 0 && cut < std::min<size_t>(word.size(), 5); ++cut) {
    add_("neighbours", cut | Magnitude(candidates.location.starts[word.size() - cut].longer) << 4);
  }
}

void NarrowFeaturizer::WriteParents(const Candidates& candidates, const Candidate& candidate) {
  const LettersView word = candidates.word.folded;
  const std::uint32_t rule = rules_[candidate.rule];
  const Member& first = candidate.members[0];
  const Member& last = candidate.members.back();
  const size_t begin = std::min<size_t>(last.share.begin, word.size());
  const size_t end = std::min<size_t>(last.share.end, word.size());
  const LettersView suffix = word.substr(end);
  const std::uint64_t change =
      Hash(After(word, end, 3), suffix.size(), last.folded.size() + begin - end);
  add_("change", change, Packed(Last(last.folded, 2)));
  add_("is lemma",
       (first.form != nullptr && candidates.lexicon.Lemma(candidates.self.form) == first.form) |
           (candidates.lexicon.Lemma(first.form) != nullptr) << 1 |
           last.folded.starts_with(word.substr(begin, end - std::min(begin, end))) << 2);
  if (!suffix.empty()) {
    add_("stem end", change, Before(word, end, 2));
    WriteSeam(add_, candidates, 2, end);
  }
  WriteSeam(add_, candidates, &first == &last ? 1 : 0, begin);
  if (&first == &last) {
    if (begin > 0) add_("prefix", Before(word, begin, 3), After(word, begin, 1));
    return add_("rule, stem", rule, std::min<size_t>(end - begin, 8));
  }
  const Evidence of_first = EvidenceOf(first);
  WriteMember(add_, kModifier, first, of_first);
  const size_t linker = std::min<size_t>(first.share.end, begin);
  add_("link", rule, Packed(Last(word.substr(linker, begin - linker), 3)),
       Packed(Last(first.folded, 1)));
  add_("link, pos", rule, of_first.form.pos);
  add_("modifier", first.folded);
  add_("sizes",
       Length(first.folded, 8) | Length(last.folded, 8) << 4 | candidate.members.size() << 8);
}

void NarrowFeaturizer::WriteDerived(const Candidates& candidates, const Candidate& candidate) {
  const LettersView base = candidates.word.folded;
  const LettersView word = candidate.members[0].folded;
  const size_t shared = std::ranges::mismatch(base, word).in1 - base.begin();
  const std::uint32_t rule = rules_[candidate.rule];
  const std::uint64_t change = shared == 0
                                   ? Hash(rule, After(word, 0, 2))
                                   : Hash(rule, base.size() - shared, word.substr(shared, 6));
  add_("change", change);
  for (size_t size = 1; size <= 3; ++size) add_("change, end", change, Packed(Last(base, size)));
  add_("rule, long end", rule, Last(base, 4));
  add_("rule, start", rule, After(base, 0, 2));
  add_("rule, stem", rule, Length(base, 12));
  add_("ending", candidates.trained_slot, Packed(Last(word, 3)));
  add_("seam", Before(word, shared, 2), After(word, shared, 1));
}

void NarrowFeaturizer::WriteCandidate(const Candidates& candidates, const Candidate& candidate) {
  const Member& last = candidate.members.back();
  const Evidence self = EvidenceOf(candidates.self);
  const Evidence evidence = EvidenceOf(last);
  const std::uint64_t rule = std::uint64_t{rules_[candidate.rule]} << 32;
  const int kind = Kind(&candidate);
  const int standing = evidence.Standing();
  const int gap = evidence.frequency - self.frequency;
  WriteMember(add_, candidate.members.size() > 1 ? kHead : kOnly, last, evidence);
  add_("rule", rule);
  add_("rule, standing", rule | standing);
  add_("rule, gap", rule | CoarseBin(gap) / 2);
  add_("rule, pos", rule | evidence.form.pos << 1 | last.upper);
  add_("rule, own pos", rule | self.form.pos << 1 | candidates.self.upper);
  add_("gap", kind | Bin(gap) << 2 | (self.status == 0) << 10);
  add_("behind", kind | (&candidate - made_.data()) << 2 | std::min(candidate.paths, 3) << 6,
       Truncated(candidate.cost - made_[0].cost + 0.99F));
  if (made_.size() == 1) return;
  const Candidate& rival = made_[&candidate == made_.data() ? 1 : 0];
  const Member& theirs = rival.members.back();
  add_("against", rule | rules_[rival.rule]);
  add_("lead",
       kind | Kind(&rival) << 2 | Bin(evidence.frequency - EvidenceOf(theirs).frequency) << 4);
  add_("rival", standing | EvidenceOf(theirs).Standing() << 4 |
                    (theirs.folded.size() > last.folded.size()) << 8);
}

void NarrowFeaturizer::OfCandidates(const Candidates& candidates,
                                    const PathSelector::Selection& selection, KeyLists& lists) {
  made_ = std::span(candidates.all).subspan(candidates.all[0].rule < 0 ? 1 : 0);
  lists.Clear();
  WriteWord(candidates, selection);
  lists.Add(add_.Take());
  for (const Candidate& candidate : candidates.all) {
    add_("kind", Kind(&candidate), candidates.trained_slot);
    if (candidate.rule >= 0) {
      WriteCandidate(candidates, candidate);
      if (candidates.task == Task::kRetrieve) WriteParents(candidates, candidate);
      if (candidates.task == Task::kDerive) WriteDerived(candidates, candidate);
    } else {
      const Evidence self = EvidenceOf(candidates.self);
      add_("simple", self.status, CoarseBin(self.frequency));
      add_("simple length", Length(candidates.word.folded, 14), self.form.pos);
    }
    lists.Add(add_.Take());
  }
  add_("kind", Kind(nullptr), candidates.trained_slot);
  lists.Add(add_.Take());
}

void NarrowFeaturizer::OfChoice(const KeyLists& ranked, size_t winner,
                                std::span<const float> probabilities, KeyLists& lists) {
  const float best = probabilities[winner];
  float second = 0;
  for (size_t i = 0; i + 1 < probabilities.size(); ++i)
    second = std::max(second, i == winner ? 0 : probabilities[i]);
  const auto bin = [](float probability, float steps) {
    return Truncated(steps * std::sqrt(probability));
  };
  for (const float steps : {7.0F, 23.0F}) {
    add_("best", Truncated(steps), bin(1 - best, steps));
    add_("second", Truncated(steps), bin(second / best, steps));
    add_("none", Truncated(steps), bin(probabilities.back(), steps));
  }
  lists.keys.assign(ranked[0].begin(), ranked[0].end());
  lists.keys.insert(lists.keys.end(), ranked[1 + winner].begin(), ranked[1 + winner].end());
  lists.ends.assign(1, lists.keys.size());
  lists.Add(add_.Take());
}

}  // namespace wordkin
