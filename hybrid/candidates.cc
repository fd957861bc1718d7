#include "hybrid/candidates.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "hybrid/casing.h"
#include "text/align.h"

namespace wordkin {
namespace {

double Env(const char* n, double d) { return getenv(n) ? atof(getenv(n)) : d; }
// Each class has its own limit, so that chance splits do not crowd out rare bases.
const int kMaxCompounds = Env("MAXK", 6);
const int kMaxDerivatives = Env("MAXC", 14);
// Candidates that cost this much more than the cheapest are dropped.
const float kRetrievalBeam = Env("BEAM", 10);

// What a word costs for being rare, unknown, or so short that it fits anywhere by chance.
float Charge(const Member& member, bool in_compound) {
  const bool listed = IsListed(member.form);
  float charge = member.composite ? 3.5F : 6;
  if (member.entry != nullptr) {
    const float zipf = static_cast<float>(member.entry->frequency) / kZipfSteps;
    charge = (listed ? 1.5F : 4.5F) - 0.3F * std::min(zipf, 5.0F);
    if (listed && !Serves(member.form->pos, member.wanted)) charge += 1.5F;
  }
  const int missing = std::max(0, (in_compound ? 4 : 3) - static_cast<int>(member.folded.size()));
  return charge + static_cast<float>(missing * missing) * (listed ? 0.7F : 1.5F);
}

// No lexicon lists all compounds, so one that it lacks is less suspect than any other unknown word.
bool IsComposite(const Lexicon& lexicon, LettersView folded) {
  constexpr size_t kShortestPart = 4;
  if (folded.size() < 2 * kShortestPart) return false;
  const auto [first, last] = lexicon.LongestEdges(folded);
  return std::min(first, last) >= kShortestPart && first + last + 1 >= folded.size();
}

bool SameWords(const Candidate& a, const Candidate& b) {
  return std::ranges::equal(a.members, b.members, [](const Member& x, const Member& y) {
    return x.entry == y.entry && x.form == y.form && x.upper == y.upper && x.folded == y.folded;
  });
}

}  // namespace

void Candidates::Reset(Word word, int slot) {
  word_ = std::move(word);
  slot_ = slot;
  all_.clear();
  const int size = static_cast<int>(word_.folded.size());
  lexicon_.CountRelatives(word_.folded, starts_, ends_);
  const Entry* entry = lexicon_.Find(word_.folded);
  typed_ = word_.letters;
  if (slot_ < 0) RestoreCase(grammar_, lexicon_, entry, word_);
  self_ = Cased({word_.folded, entry, nullptr, {0, size}}, word_.casing != Casing::kLower);
}

Member Candidates::Cased(Member member, bool upper) const {
  member.upper = upper;
  member.form = FormWithInitial(lexicon_, member.entry, upper);
  return member;
}

// A parent is spelt as each dictionary form that the rule can take (essen, Essen). Any other word
// follows its part of speech where the language capitalises some, and otherwise the typed word.
absl::InlinedVector<Member, 2> Candidates::Casings(const Member& member) const {
  const PosSet capitalized = grammar_.capitalized();
  const bool typed_upper = IsUpper(word_.letters[slot_ < 0 ? member.share.begin : 0]);
  const bool may_be_upper = (member.wanted & capitalized) != 0;
  const bool may_be_lower = (member.wanted & ~capitalized) != 0;
  const bool decided = capitalized != 0 && may_be_upper != may_be_lower;
  const Member guess = Cased(member, decided ? may_be_upper : typed_upper);
  if (slot_ >= 0 || decided) return {guess};
  absl::InlinedVector<Member, 2> casings;
  for (const Member& cased : {guess, Cased(member, !guess.upper)}) {
    if (IsListed(cased.form) && Serves(cased.form->pos, member.wanted)) casings.push_back(cased);
  }
  const bool may_be_name = capitalized == 0 && typed_upper;
  if (casings.empty() || (may_be_name && !casings[0].upper)) casings.push_back(guess);
  return casings;
}

void Candidates::AddPath(const Lattice::Path& path) {
  const Grammar::RuleInfo& rule = grammar_.rules()[path.rule];
  Candidate candidate{.word_class = path.size > 1 ? WordClass::kCompound : WordClass::kDerivative,
                      .rule = path.rule,
                      .exception = path.exception,
                      .weight = path.weight};
  for (const Lattice::Output& output : path.outputs()) {
    const LettersView folded = lattice_.Spelling(output);
    if (slot_ < 0 &&
        (std::ranges::any_of(folded, IsSpace) || folded.front() == '-' || folded.back() == '-')) {
      return;
    }
    candidate.members.push_back({folded, output.entry, nullptr, output.share,
                                 slot_ < 0 ? rule.from[candidate.members.size()] : rule.to});
    candidate.members.back().composite =
        output.entry == nullptr && path.size > 1 && IsComposite(lexicon_, folded);
  }
  if (path.exception) AlignShares(candidate);
  std::array<absl::InlinedVector<Member, 2>, kMaxParents> casings;
  size_t combinations = 1;
  for (size_t i = 0; i < path.size; ++i) {
    casings[i] = Casings(candidate.members[i]);
    combinations *= casings[i].size();
  }
  for (size_t combination = 0; combination < combinations; ++combination) {
    candidate.cost = path.exception ? 0 : path.weight;
    for (size_t i = 0, rest = combination; i < path.size; rest /= casings[i++].size()) {
      candidate.members[i] = casings[i][rest % casings[i].size()];
      if (!path.exception) candidate.cost += Charge(candidate.members[i], path.size > 1);
    }
    const Member& first = candidate.members[0];
    if (slot_ >= 0 || first.folded != word_.folded || first.upper != self_.upper) Merge(candidate);
  }
}

// Keeps the list sorted by cost, and within its limits.
void Candidates::Merge(const Candidate& candidate) {
  int paths = 1;
  const auto twin =
      std::ranges::find_if(all_, [&](const Candidate& each) { return SameWords(each, candidate); });
  if (twin != all_.end()) {
    paths = ++twin->paths;
    if (std::pair(!twin->exception, twin->cost) <=
        std::pair(!candidate.exception, candidate.cost)) {
      return;
    }
    all_.erase(twin);
  }
  const auto place = std::ranges::upper_bound(all_, candidate.cost, {}, &Candidate::cost);
  const auto alike = [&](const Candidate& each) { return each.word_class == candidate.word_class; };
  const int limit = candidate.word_class == WordClass::kCompound ? kMaxCompounds : kMaxDerivatives;
  if (std::count_if(all_.begin(), place, alike) == limit) return;
  all_.insert(place, candidate)->paths = paths;
  if (std::ranges::count_if(all_, alike) > limit) {
    all_.erase(std::find_if(all_.rbegin(), all_.rend(), alike).base() - 1);
  }
}

Candidate Candidates::Itself() const {
  return {.members = {self_},
          .word_class = slot_ < 0 ? WordClass::kUnmotivated : WordClass::kDerivative};
}

absl::Status Candidates::AddLattice() {
  ABSL_RETURN_IF_ERROR(slot_ < 0 ? lattice_.Retrieve(grammar_, lexicon_, word_.folded,
                                                     Lattice::Pruning::kUnknownPairs)
                                 : lattice_.Derive(grammar_, lexicon_, word_.folded, slot_));
  for (const Lattice::Path& path : lattice_.paths()) AddPath(path);
  if (slot_ < 0 && !all_.empty()) {
    const float limit = all_[0].cost + kRetrievalBeam;
    std::erase_if(all_, [limit](const Candidate& candidate) { return candidate.cost > limit; });
  }
  if (slot_ < 0 || all_.empty()) all_.insert(all_.begin(), Itself());
  return absl::OkStatus();
}

// For candidates whose path has no marks.
void Candidates::AlignShares(Candidate& candidate) const {
  int from = 0;
  for (Member& member : candidate.members) {
    const LettersView whole = slot_ < 0 ? LettersView(word_.folded).substr(from) : member.folded;
    const Runs runs = Align(whole, slot_ < 0 ? member.folded : LettersView(word_.folded));
    if (runs.empty()) {
      member.share = {from,
                      from + (candidate.members.size() == 1 ? static_cast<int>(whole.size()) : 0)};
    } else {
      member.share = {from + runs.front().source_begin, from + runs.back().source_end()};
    }
    from = member.share.end;
  }
}

size_t Candidates::AddProposal(LettersView output) {
  Candidate candidate{.rule = Candidate::kNetwork};
  for (const OutputPart& part : SplitOutput(output)) {
    candidate.members.push_back(
        Cased({part.letters, lexicon_.Find(part.letters)}, self_.upper != part.other_case));
  }
  candidate.word_class =
      candidate.members.size() > 1 ? WordClass::kCompound : WordClass::kDerivative;
  AlignShares(candidate);
  if (slot_ < 0 && SameWords(candidate, Itself())) candidate = Itself();
  const auto twin =
      std::ranges::find_if(all_, [&](const Candidate& each) { return SameWords(each, candidate); });
  if (twin != all_.end()) return twin - all_.begin();
  all_.push_back(std::move(candidate));
  return all_.size() - 1;
}

Letters Candidates::Output(const Candidate& candidate) const {
  Letters output;
  output.reserve(word_.folded.size() + 8);
  for (const Member& member : candidate.members) {
    output += member.folded;
    output += Mark(&member == &candidate.members.back(), member.upper != self_.upper);
  }
  return output;
}

Letters Candidates::Spell(const Member& member) const {
  if (member.folded == word_.folded && member.upper == self_.upper) {
    return IsListed(self_.form) ? word_.letters : typed_;
  }
  if (slot_ < 0 && IsListed(member.form)) {
    return member.form->Spell(member.folded);
  }
  const bool as_base = slot_ >= 0 && grammar_.capitalized() == 0 && member.upper == self_.upper;
  if (as_base) return Recase(word_, member.folded, Initial::kAsSource);
  return Recase(word_, member.folded, member.upper ? Initial::kUpper : Initial::kLower);
}

Answer Candidates::Describe(const Candidate& candidate) const {
  const Grammar::RuleInfo* rule = candidate.rule < 0 ? nullptr : &grammar_.rules()[candidate.rule];
  const auto pos_of = [](const Member& member, PosSet wanted) {
    const PosSet known = member.form == nullptr ? 0 : member.form->pos & kAnyPos;
    if ((known & wanted) != 0) return PosName(known & wanted);
    return PosName(known != 0 ? known : wanted);
  };
  Answer answer{.word_class = candidate.word_class};
  answer.rule = candidate.rule == Candidate::kNetwork ? "network" : "none";
  if (rule != nullptr) answer.rule = grammar_.RuleName(candidate.rule);
  if (slot_ >= 0) {
    const Member& derived = candidate.members[0];
    answer.word = ToUtf8(Spell(derived));
    answer.pos = pos_of(derived, derived.wanted);
    answer.parents.push_back({ToUtf8(word_.letters),
                              pos_of(self_, rule == nullptr ? kAnyPos : rule->from[0]),
                              derived.share.begin, derived.share.end});
    return answer;
  }
  answer.word = ToUtf8(typed_);
  answer.pos = pos_of(self_, rule == nullptr ? kAnyPos : rule->to);
  for (const Member& member : candidate.members) {
    const Span share = member.share;
    const int next = &member == &candidate.members.back() ? share.end : (&member + 1)->share.begin;
    answer.parents.push_back({ToUtf8(Spell(member)), pos_of(member, member.wanted),
                              word_.Offset(share.begin), word_.Offset(share.end),
                              ToUtf8(LettersView(typed_).substr(share.end, next - share.end))});
  }
  return answer;
}

}  // namespace wordkin
