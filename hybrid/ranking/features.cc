#include "hybrid/ranking/features.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

#include "hybrid/pipeline/casing.h"
#include "text/hash.h"
#include "text/runs.h"

namespace wordkin {
namespace {

constexpr float kNamePenalty = 8;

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
    Run first, last;
    ForEachRun(base, derived, [&](const Run& run) {
      inside = inside || first.size > 0 || run.source_begin > 0;
      if (first.size == 0) first = run;
      last = run;
    });
    if (first.size == 0) return;
    stem = base.substr(0, last.source_end());
    removed = base.substr(stem.size());
    prefix = derived.substr(0, first.target_begin);
    suffix = derived.substr(last.target_end());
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
  const LettersView word = candidates.word.folded;
  const Member& first = candidate.members[0];
  const Member& head = candidate.members.back();
  const Evidence self = EvidenceOf(candidates.self);
  const Evidence of_first = EvidenceOf(first);
  const Evidence of_head = EvidenceOf(head);
  WriteMember(add, kModifier, first, self);
  WriteMember(add, kHead, head, self);
  const LettersView joined = word.substr(0, candidate.members[1].share.begin);
  const Edit link(first.folded, joined);
  add("link", link.key, first.upper);
  // A linker is often an inflection, so the lexicon may know the modifier as it stands.
  const Form* standing =
      FormWithInitial(candidates.lexicon, candidates.lexicon.Find(joined), first.upper);
  const int attested = standing == nullptr ? 0 : 1 + ((standing->pos & kInflected) != 0 ? 1 : 0);
  add("link, attested", link.key, first.upper, attested);
  add("attested", Length(link.suffix, 2), Length(link.removed, 1), attested);
  size_t covered = 0;
  for (const Member& member : candidate.members) covered += member.share.end - member.share.begin;
  add("uncovered", std::min<size_t>(word.size() - covered, 5));
  add("joint", IsAlphanumeric(joined.empty() ? U' ' : joined.back()), head.upper);
  for (size_t count = 1; count <= 3; ++count) add("link, end", link.key, Last(first.folded, count));
  add("link, pos", link.key, of_first.form.pos);
  add("head", word.ends_with(head.folded), head.upper, candidates.self.upper,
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

float SeamSize(std::uint32_t count) {
  constexpr auto kSize = [](std::uint32_t words) { return std::log2(1.0F + words) / 8.01F; };
  static const auto small = [&] {
    std::array<float, 1024> sizes{};
    for (size_t words = 0; words < sizes.size(); ++words) sizes[words] = kSize(words);
    return sizes;
  }();
  return count < small.size() ? small[count] : kSize(count);
}

// Many words part ways at a true seam, and few inside a morpheme.
void WriteSeam(FeatureWriter& add, const Candidates& candidates, int sort, size_t at) {
  if (at == 0 || at >= candidates.word.folded.size()) return;
  for (const int step : {1, -1}) {
    const Location::Side* side =
        step > 0 ? &candidates.location.starts[at] : &candidates.location.ends[at];
    const size_t length = step > 0 ? at : candidates.word.folded.size() - at;
    const int here = Magnitude(side->longer);
    add("seam family", sort, step, here, std::min<size_t>(length, 9) / 2);
    add("seam after", sort, step, std::min(here, 8) / 3, here - Magnitude(side[step].longer));
    add("seam before", sort, step, std::min(here, 8) / 3, Magnitude(side[-step].longer) - here);
    add.Number(SeamSize(side[0].longer), "seam size", sort, step);
    add.Number(SeamSize(side[step].longer), "seam size after", sort, step);
    add.Number(SeamSize(side[-step].longer), "seam size before", sort, step);
  }
}

// Whether a word that the lexicon lacks at least starts and ends like its words.
void WriteLikeness(FeatureWriter& add, const Lexicon& lexicon, Role role, const Member& member) {
  if (member.entry != nullptr) return;
  Lexicon::Cursor cursor = lexicon.Start();
  size_t depth = 0;
  for (; depth < member.folded.size(); ++depth) {
    const Lexicon::Cursor before =
        std::exchange(cursor, lexicon.Step(cursor, member.folded[depth]));
    if (!cursor.alive()) {
      add("last kin", role, Length(member.folded.substr(depth), 4),
          std::min(Magnitude(lexicon.Longer(before)), 6));
      break;
    }
    if (depth == 2) add("opening", role, Magnitude(lexicon.Longer(cursor)));
  }
  add("rhymes", role, Magnitude(lexicon.CountEnding(Last(member.folded, 5))));
  add("unknown end", role, Last(member.folded, 3));
  add("likeness", role, std::min<size_t>(depth, 8), Length(member.folded.substr(depth), 3),
      Magnitude(lexicon.Longer(cursor)));
}

// Made by a rule, of dictionary words.
bool IsSolid(const Candidate& candidate) {
  return candidate.rule >= 0 && std::ranges::all_of(candidate.members, IsListed, &Member::form);
}

// Of a candidate with one word.
void WriteDerivative(FeatureWriter& add, const Candidates& candidates, const Candidate& candidate) {
  const Member& self = candidates.self;
  const Member& member = candidate.members[0];
  WriteMember(add, kOnly, member, EvidenceOf(self));
  const Member& base = candidates.trained_slot < 0 ? member : self;
  const Member& derived = candidates.trained_slot < 0 ? self : member;
  const Edit edit(base.folded, derived.folded);
  WriteEdit(add, candidates.trained_slot, edit, base, derived);
  if (candidates.trained_slot >= 0) {
    add("kept", candidate.rule >= 0, Length(edit.stem, 7), Length(edit.removed, 4));
    add("ending", candidates.trained_slot, Last(derived.folded, 2), candidate.rule >= 0);
    add("derived pos", candidates.trained_slot, EvidenceOf(derived).form.pos);
    if (base.upper) add("derived case", candidates.trained_slot, derived.upper);
    return;
  }
  WriteSeam(add, candidates, 1, edit.prefix.size());
  if (!edit.suffix.empty()) WriteSeam(add, candidates, 2, self.folded.size() - edit.suffix.size());
}

}  // namespace

Featurizer::Featurizer(const Grammar& grammar) {
  for (int rule = 0; rule < std::ssize(grammar.rules()); ++rule) {
    const std::string_view name = grammar.RuleName(rule);
    rules_.push_back(
        {Hash(name), FeatureWriter::Make(1, "rule", name), FeatureWriter::Make(1, "offer", name)});
  }
}

void Featurizer::Look(const Candidates& candidates) {
  candidates_ = &candidates;
  rivals_.clear();
  solid_.clear();
  cheapest_ = nullptr;
  for (const Candidate& candidate : candidates.all) {
    if (candidate.rule < 0) continue;
    if (cheapest_ == nullptr) cheapest_ = &candidate;
    const Member& last = candidate.members.back();
    if (last.form == nullptr) continue;
    rivals_.push_back({&candidate, candidate.word_class, IsListed(last.form),
                       EvidenceOf(last).frequency, last.folded.size()});
    if (IsSolid(candidate)) solid_.push_back(&candidate);
  }
}

// How the candidate stands among those of the lattice.
void Featurizer::WriteRivalry(const Candidate& candidate) {
  const Member& mine = candidate.members.back();
  const Evidence evidence = EvidenceOf(mine);
  int listed = 0, commoner = 0, commonest = 0, longer = 0;
  for (const Rival& rival : rivals_) {
    // Arithmetic in place of branches, which would be mispredicted.
    const int counts = (rival.candidate != &candidate) & (rival.word_class == candidate.word_class);
    commonest = std::max(commonest, counts * rival.frequency);
    commoner += counts & (rival.frequency > evidence.frequency);
    listed += counts & rival.listed;
    longer += counts & rival.listed & (rival.size > mine.folded.size());
  }
  const int kind = Kind(&candidate);
  add_("rivals", kind, std::min(listed, 3), std::min(commoner, 3), evidence.Standing());
  add_("longer", kind, std::min(longer, 3));
  add_("lead", kind, Bin(evidence.frequency - commonest));
  if (candidate.rule >= 0)
    add_("behind", kind, Truncated(std::ceil(candidate.cost - cheapest_->cost)));
}

void Featurizer::WriteRule(const Candidate& candidate) {
  const Grammar& grammar = candidates_->grammar;
  const Lexicon& lexicon = candidates_->lexicon;
  const Grammar::RuleInfo& rule = grammar.rules()[candidate.rule];
  const Member& self = candidates_->self;
  add_.Add(rules_[candidate.rule].rule);
  add_("source", Kind(&candidate),
       rule.origin != Origin::kInduced ? 0 : Truncated(4 * candidate.weight));
  add_("paths", std::min(candidate.paths, 4));
  const PosSet wanted = candidates_->trained_slot < 0 ? rule.to : rule.from[0];
  add_("fits", Serves(EvidenceOf(self).form.pos, wanted), (wanted & grammar.capitalized()) != 0,
       self.upper);

  const std::uint64_t name = rules_[candidate.rule].name;
  const Evidence head = EvidenceOf(candidate.members.back());
  add_("rule, standing", name, head.Standing());
  add_("rule, gap", name, CoarseBin(head.frequency - EvidenceOf(self).frequency) / 2);
  const size_t rival = !solid_.empty() && solid_[0] == &candidate ? 1 : 0;
  if (rival < solid_.size())
    add_("against", name, grammar.RuleName(solid_[rival]->rule), head.Standing() > 2);

  const Form* first = candidate.members[0].form;
  add_("is lemma", first != nullptr && lexicon.Lemma(self.form) == first,
       lexicon.Lemma(first) != nullptr, head.form.inflected_frequency > 0);
}

FeatureSpan Featurizer::OfWord() {
  const Member& self = candidates_->self;
  add_("word", candidates_->trained_slot, candidates_->word.casing,
       self.folded.find('-') == LettersView::npos);
  WriteEvidence(add_, kSelf, self, EvidenceOf(self));
  add_("word start", self.folded.substr(0, 3));
  for (size_t count = 2; count <= 4; ++count) add_("word end", Last(self.folded, count));
  if (cheapest_ != nullptr) add_("best cost", Kind(cheapest_), Truncated(cheapest_->cost));
  for (const Candidate* offer : solid_ | std::views::take(3)) add_.Add(rules_[offer->rule].offer);
  return add_.Take();
}

FeatureSpan Featurizer::OfCandidate(const Candidate* candidate) {
  const Candidates& candidates = *candidates_;
  add_("kind", Kind(candidate), candidates.trained_slot);
  if (candidate == nullptr) return add_.Take();
  const Member& last = candidate->members.back();
  if (candidates.self.upper) {
    add_("name", Kind(candidate), candidates.is_name, last.upper, EvidenceOf(last).Standing());
  }
  if (candidate->word_class == WordClass::kUnmotivated) {
    WriteUnmotivated(add_, candidates.self);
    return add_.Take();
  }
  if (candidate->rule >= 0) {
    WriteRule(*candidate);
  } else {
    add_("no rule", Kind(candidate), candidate->rule);
  }
  WriteRivalry(*candidate);
  WriteLikeness(add_, candidates.lexicon, kHead, last);
  if (candidate->members.size() > 1) {
    WriteLikeness(add_, candidates.lexicon, kModifier, candidate->members[0]);
    WriteSeam(add_, candidates, 0, last.share.begin);
    WriteCompound(add_, candidates, *candidate);
  } else {
    WriteDerivative(add_, candidates, *candidate);
  }
  return add_.Take();
}

FeatureSpan Featurizer::OfNetwork(const Candidate* candidate, const ScoreRequest& request,
                                  float score, float best) {
  const int kind = Kind(candidate);
  add_("network", kind);
  add_.Number(std::exp(best) / 1.01F, "network best", kind);
  if (candidate == nullptr) return add_.Take();
  add_.Number(score / 4, "network score");
  add_.Number(score / 4, "network score", kind);
  add_.Number(std::exp(score) / 1.01F, "network probability", kind);
  add_("network lead", Truncated(std::ceil(best - score)));
  add_.Number(std::max(request.classes[kind], -8.0F) / 4, "network class", kind);
  return add_.Take();
}

FeatureSpan Featurizer::OfNoNetwork(const Candidate* candidate) {
  add_("no network", Kind(candidate));
  return add_.Take();
}

float Prior(const Candidate* candidate) {
  if (candidate == nullptr) return 0;
  const bool splits_name = candidate->splits_name && !candidate->exception;
  return (splits_name ? -kNamePenalty : 0) + RulePrior(candidate->weight, candidate->exception);
}

}  // namespace wordkin
