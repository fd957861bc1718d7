#include "hybrid/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "hybrid/casing.h"
#include "hybrid/evidence.h"
#include "text/align.h"
#include "text/hash.h"

namespace wordkin {
namespace {

constexpr float kExceptionBonus = 20;
constexpr float kNamePenalty = 8;
constexpr int kNoneOfThese = 3;

enum Role : std::uint8_t { kSelf, kOnly, kModifier, kHead };

int Kind(const Candidate* candidate) {
  return candidate == nullptr ? kNoneOfThese : static_cast<int>(candidate->word_class);
}

Evidence EvidenceOf(const Member& member) { return {member.entry, member.form}; }

float Zipf(int frequency) { return static_cast<float>(frequency) / (4.01F * kZipfSteps); }

void WriteEvidence(FeatureWriter& add, Role role, const Member& member, const Evidence& evidence) {
  const auto& [entry, form, status, frequency] = evidence;
  add("status", role, status, member.upper);
  add("pos", role, form.pos);
  add("length", role, Length(member.folded, 14), evidence.Standing());
  if (status == 0) return add("composite", role, member.composite);
  add("frequency", role, Bin(entry.frequency));
  add("cased", role,
      form.cased_frequency == 0 ? 0 : CoarseBin(form.cased_frequency - entry.frequency));
  add("starts", role, entry.starts / 8, Length(member.folded, 7) / 2);
  add("ends", role, entry.ends / 8, Length(member.folded, 7) / 2);
  add.Number(Zipf(entry.frequency), "zipf", role);
  add.Number(Zipf(form.cased_frequency), "cased zipf", role);
  add.Number(Zipf(form.inflected_frequency), "inflected zipf", role);
  add.Number(static_cast<float>(entry.starts) / 50.1F, "starts size", role);
  add.Number(static_cast<float>(entry.ends) / 50.1F, "ends size", role);
}

// How a derived word differs from its base, whichever rule says so.
struct Edit {
  Edit(LettersView base, LettersView derived) {
    const Runs runs = Align(base, derived);
    if (runs.empty()) return;
    stem = base.substr(0, runs.back().source_end());
    removed = base.substr(stem.size());
    prefix = derived.substr(0, runs.front().target_begin);
    suffix = derived.substr(runs.back().target_end());
    inside = runs.size() > 1 || runs.front().source_begin > 0;
    key = Hash(prefix, removed, suffix, inside);
  }

  LettersView prefix, stem, removed, suffix;
  bool inside = false;
  std::uint64_t key = 0;
};

void WriteEdit(FeatureWriter& add, int slot, const Edit& edit, const Member& base,
               const Member& derived) {
  const Evidence of_base = EvidenceOf(base);
  const Evidence of_derived = EvidenceOf(derived);
  add("edit", slot, edit.key);
  add("shape", Length(edit.prefix, 5), Length(edit.removed, 3), Length(edit.suffix, 6),
      edit.inside);
  const auto is_joint = [](char32_t letter) { return !IsAlphanumeric(letter); };
  add("joint in affix", std::ranges::any_of(edit.prefix, is_joint),
      std::ranges::any_of(edit.suffix, is_joint), std::ranges::any_of(edit.stem, is_joint),
      base.upper);
  add.Number(static_cast<float>(edit.prefix.size()) / 4.01F, "prefix size");
  add.Number(static_cast<float>(edit.suffix.size()) / 4.01F, "suffix size");
  add("case change", base.upper, derived.upper, edit.prefix.empty());
  // The last letters stand in for suffixes that are too rare, or differ only in their glue.
  const std::uint64_t affix = Hash(slot, edit.prefix, Last(edit.suffix, 3));
  add("affix", affix);
  add("removed", edit.removed, Length(edit.suffix, 1));
  add("affix, base", affix, of_base.form.pos, base.upper);
  add("affix, word", affix, of_derived.form.pos, derived.upper);
  add("affix, standing", affix, of_base.Standing(), of_derived.Standing());
  add("affix, gap", affix, CoarseBin(of_base.frequency - of_derived.frequency));
  add("affix, length", affix, Length(edit.stem, 9));
  for (size_t count = 1; count <= 4; ++count)
    add("edit, end", slot, edit.key, Last(base.folded, count));
  add("seam", Last(edit.stem, 2), edit.removed, edit.suffix.substr(0, 1));
}

void WriteMember(FeatureWriter& add, Role role, const Member& member, const Evidence& self) {
  const Evidence evidence = EvidenceOf(member);
  WriteEvidence(add, role, member, evidence);
  add("serves", role, Serves(evidence.form.pos, member.wanted), evidence.Standing());
  add("gap", role, Bin(evidence.frequency - self.frequency), self.status == 0);
  if (role != kOnly)
    add("member size", role, Length(member.folded, 6), CoarseBin(evidence.frequency));
}

void WriteCompound(FeatureWriter& add, const Candidates& candidates, const Candidate& candidate) {
  const LettersView word = candidates.word().folded;
  const Member& first = candidate.members[0];
  const Member& head = candidate.members.back();
  const Evidence self = EvidenceOf(candidates.self());
  const Evidence of_first = EvidenceOf(first);
  const Evidence of_head = EvidenceOf(head);
  WriteMember(add, kModifier, first, self);
  WriteMember(add, kHead, head, self);
  const LettersView joined = word.substr(0, candidate.members[1].share.begin);
  const Edit link(first.folded, joined);
  add("link", link.key, first.upper);
  // A linker is often an inflection, so the lexicon may know the modifier as it stands.
  const Form* standing =
      FormWithInitial(candidates.lexicon(), candidates.lexicon().Find(joined), first.upper);
  const int attested = standing == nullptr ? 0 : 1 + ((standing->pos & kInflected) != 0 ? 1 : 0);
  add("link, attested", link.key, first.upper, attested);
  add("attested", Length(link.suffix, 2), Length(link.removed, 1), attested);
  size_t covered = 0;
  for (const Member& member : candidate.members) covered += member.share.end - member.share.begin;
  add("uncovered", std::min<size_t>(word.size() - covered, 5));
  add("joint", IsAlphanumeric(joined.empty() ? U' ' : joined.back()), head.upper);
  for (size_t count = 1; count <= 3; ++count) add("link, end", link.key, Last(first.folded, count));
  add("link, pos", link.key, of_first.form.pos);
  add("head", word.ends_with(head.folded), head.upper, candidates.self().upper,
      candidate.members.size());
  add("head pos", of_head.form.pos, self.form.pos);
  add("both", of_first.Standing(), of_head.Standing(), self.Standing());
  // Some first parts are so common as to be all but prefixes, and each has its habits.
  const std::uint64_t modifier = Hash(joined, first.folded);
  const Edit closing(head.folded, word.substr(head.share.begin));
  const bool synthetic = !word.ends_with(head.folded);
  add("modifier", modifier);
  add("modifier, head", modifier, synthetic, self.form.pos);
  if (synthetic) {
    add("closing", closing.key);
    add("closing, pos", closing.suffix, of_head.form.pos, of_head.Standing());
  }
  add("sizes", Length(first.folded, 8), Length(head.folded, 8));
  add("weaker", Bin(std::min(of_first.frequency, of_head.frequency) - self.frequency));
}

void WriteUnmotivated(FeatureWriter& add, const Member& word) {
  const Evidence self = EvidenceOf(word);
  add("simple", self.status, CoarseBin(self.frequency));
  add("simple length", Length(word.folded, 14), self.form.pos);
}

int Magnitude(std::uint32_t count) { return std::bit_width(count); }

// Many words part ways at a true seam, and few inside a morpheme.
void WriteSeam(FeatureWriter& add, const Candidates& candidates, int sort, size_t at) {
  if (at == 0 || at >= candidates.word().folded.size()) return;
  for (const int step : {1, -1}) {
    const std::uint32_t* count = step > 0 ? &candidates.starts()[at] : &candidates.ends()[at];
    const size_t length = step > 0 ? at : candidates.word().folded.size() - at;
    const int here = Magnitude(*count);
    add("seam family", sort, step, here, std::min<size_t>(length, 9) / 2);
    add("seam after", sort, step, std::min(here, 8) / 3, here - Magnitude(count[step]));
    add("seam before", sort, step, std::min(here, 8) / 3, Magnitude(count[-step]) - here);
    add.Number(std::log2(1.0F + count[0]) / 8.01F, "seam size", sort, step);
    add.Number(std::log2(1.0F + count[step]) / 8.01F, "seam size after", sort, step);
    add.Number(std::log2(1.0F + count[-step]) / 8.01F, "seam size before", sort, step);
  }
}

// Whether a word that the lexicon lacks at least starts and ends like its words.
void WriteLikeness(FeatureWriter& add, const Lexicon& lexicon, Role role, const Member& member) {
  if (member.entry != nullptr) return;
  Lexicon::Cursor cursor = lexicon.Start();
  int depth = 0;
  for (const char32_t letter : member.folded) {
    const int kin = Magnitude(cursor.longer);
    cursor = lexicon.Step(cursor, letter);
    if (!cursor.alive) {
      add("last kin", role, Length(member.folded.substr(depth), 4), std::min(kin, 6));
      break;
    }
    if (++depth == 3) add("opening", role, Magnitude(cursor.longer));
  }
  add("rhymes", role, Magnitude(lexicon.CountEnding(Last(member.folded, 5))));
  add("unknown end", role, Last(member.folded, 3));
  add("likeness", role, std::min(depth, 8), Length(member.folded.substr(depth), 3),
      Magnitude(cursor.longer));
}

// How the candidate stands among those of the lattice.
void WriteRivalry(FeatureWriter& add, const Candidates& candidates, const Candidate& candidate) {
  const Member& mine = candidate.members.back();
  const int frequency = EvidenceOf(mine).frequency;
  int listed = 0, commoner = 0, commonest = 0, longer = 0;
  float cheapest = candidate.cost;
  for (const Candidate& other : candidates.all()) {
    if (other.rule < 0 || &other == &candidate) continue;
    cheapest = std::min(cheapest, other.cost);
    const Member& theirs = other.members.back();
    const Evidence evidence = EvidenceOf(theirs);
    if (other.word_class != candidate.word_class || evidence.Standing() < 2) continue;
    commonest = std::max(commonest, evidence.frequency);
    commoner += evidence.frequency > frequency ? 1 : 0;
    if (evidence.Standing() < 3) continue;
    ++listed;
    longer += theirs.folded.size() > mine.folded.size() ? 1 : 0;
  }
  const int kind = Kind(&candidate);
  add("rivals", kind, std::min(listed, 3), std::min(commoner, 3), EvidenceOf(mine).Standing());
  add("longer", kind, std::min(longer, 3));
  add("lead", kind, Bin(frequency - commonest));
  if (candidate.rule >= 0)
    add("behind", kind, static_cast<int>(std::ceil(candidate.cost - cheapest)));
}

// Made by a rule, of dictionary words.
bool IsSolid(const Candidate& candidate) {
  return candidate.rule >= 0 && std::ranges::all_of(candidate.members, IsListed, &Member::form);
}

void WriteRule(FeatureWriter& add, const Candidates& candidates, const Candidate& candidate) {
  const Grammar& grammar = candidates.grammar();
  const Grammar::RuleInfo& rule = grammar.rules()[candidate.rule];
  const Member& self = candidates.self();
  add("rule", grammar.RuleName(candidate.rule));
  add("source", Kind(&candidate), rule.induced == 0 ? 0 : static_cast<int>(4 * candidate.weight));
  add("paths", std::min(candidate.paths, 4));
  const PosSet wanted = candidates.slot() < 0 ? rule.to : rule.from[0];
  add("fits", Serves(EvidenceOf(self).form.pos, wanted), (wanted & grammar.capitalized()) != 0,
      self.upper);

  const std::uint64_t name = Hash(grammar.RuleName(candidate.rule));
  const Evidence head = EvidenceOf(candidate.members.back());
  add("rule, standing", name, head.Standing());
  add("rule, gap", name, CoarseBin(head.frequency - EvidenceOf(self).frequency) / 2);
  const auto rival = std::ranges::find_if(candidates.all(), [&](const Candidate& other) {
    return &other != &candidate && IsSolid(other);
  });
  if (rival != candidates.all().end())
    add("against", name, grammar.RuleName(rival->rule), head.Standing() > 2);

  const Form* first = candidate.members[0].form;
  add("is lemma", first != nullptr && candidates.lexicon().Lemma(self.form) == first,
      candidates.lexicon().Lemma(first) != nullptr, head.form.inflected_frequency > 0);
}

}  // namespace

void WordFeatures(const Candidates& candidates, Features& out) {
  FeatureWriter add(out);
  const Member& self = candidates.self();
  add("word", candidates.slot(), candidates.word().casing,
      self.folded.find('-') == LettersView::npos);
  WriteEvidence(add, kSelf, self, EvidenceOf(self));
  add("word start", self.folded.substr(0, 3));
  for (size_t count = 2; count <= 4; ++count) add("word end", Last(self.folded, count));
  const auto best =
      std::ranges::find_if(candidates.all(), [](const Candidate& each) { return each.rule >= 0; });
  if (best == candidates.all().end()) return;
  add("best cost", Kind(&*best), static_cast<int>(best->cost));
  for (const Candidate& offer :
       candidates.all() | std::views::filter(IsSolid) | std::views::take(3)) {
    add("offer", candidates.grammar().RuleName(offer.rule));
  }
}

void CandidateFeatures(const Candidates& candidates, const Candidate* candidate, Features& out) {
  FeatureWriter add(out);
  add("kind", Kind(candidate), candidates.slot());
  if (candidate == nullptr) return;
  const Member& self = candidates.self();
  if (self.upper) {
    const Member& head = candidate->members.back();
    add("name", Kind(candidate), candidates.is_name(), head.upper, EvidenceOf(head).Standing());
  }
  const Member& member = candidate->members[0];
  if (candidate->word_class == WordClass::kUnmotivated) return WriteUnmotivated(add, self);
  if (candidate->rule >= 0) {
    WriteRule(add, candidates, *candidate);
  } else {
    add("no rule", Kind(candidate), candidate->rule);
  }
  WriteRivalry(add, candidates, *candidate);
  const Member& last = candidate->members.back();
  WriteLikeness(add, candidates.lexicon(), kHead, last);
  if (candidate->members.size() > 1) {
    WriteLikeness(add, candidates.lexicon(), kModifier, member);
    WriteSeam(add, candidates, 0, last.share.begin);
    return WriteCompound(add, candidates, *candidate);
  }
  WriteMember(add, kOnly, member, EvidenceOf(self));
  const Member& base = candidates.slot() < 0 ? member : self;
  const Member& derived = candidates.slot() < 0 ? self : member;
  const Edit edit(base.folded, derived.folded);
  WriteEdit(add, candidates.slot(), edit, base, derived);
  if (candidates.slot() >= 0) {
    add("kept", candidate->rule >= 0, Length(edit.stem, 7), Length(edit.removed, 4));
    add("ending", candidates.slot(), Last(derived.folded, 2), candidate->rule >= 0);
    add("derived pos", candidates.slot(), EvidenceOf(derived).form.pos);
    if (base.upper) add("derived case", candidates.slot(), derived.upper);
    return;
  }
  WriteSeam(add, candidates, 1, edit.prefix.size());
  if (!edit.suffix.empty()) WriteSeam(add, candidates, 2, self.folded.size() - edit.suffix.size());
}

void NetworkFeatures(const Candidate* candidate, const SearchResult& result, float score,
                     float best, Features& out) {
  FeatureWriter add(out);
  const int kind = Kind(candidate);
  add("network", kind);
  add.Number(std::exp(best) / 1.01F, "network best", kind);
  if (candidate == nullptr) return;
  add.Number(score / 4, "network score");
  add.Number(score / 4, "network score", kind);
  add.Number(std::exp(score) / 1.01F, "network probability", kind);
  add("network lead", static_cast<int>(std::ceil(best - score)));
  add.Number(std::max(result.classes[kind], -8.0F) / 4, "network class", kind);
}

void NoNetworkFeatures(const Candidate* candidate, Features& out) {
  FeatureWriter add(out);
  add("no network", Kind(candidate));
}

float Prior(const Candidate* candidate) {
  if (candidate == nullptr) return 0;
  if (candidate->exception) return kExceptionBonus - candidate->weight;
  return (candidate->splits_name ? -kNamePenalty : 0) - candidate->weight;
}

}  // namespace wordkin
