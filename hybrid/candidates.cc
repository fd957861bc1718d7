#include "hybrid/candidates.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "hybrid/casing.h"
#include "hybrid/costs.h"
#include "text/align.h"

namespace wordkin {
namespace {

// Each class has its own limit, so that chance splits do not crowd out rare bases.
constexpr int kMaxCompounds = 6;
constexpr int kMaxDerivatives = 14;
// Candidates that cost this much more than the cheapest are dropped.
constexpr float kRetrievalBeam = 9;

// For each of the base's last few lengths, this many words that start so.
constexpr size_t kNeighbours = 8;
constexpr size_t kNeighbourCut = 4;

int Limit(WordClass word_class) {
  return word_class == WordClass::kCompound ? kMaxCompounds : kMaxDerivatives;
}

// The candidate of `all` that has the same words, or the end.
auto FindTwin(std::vector<Candidate>& all, const Candidate& candidate) {
  const auto same = [](const Member& x, const Member& y) {
    return x.entry == y.entry && x.form == y.form && x.upper == y.upper && x.folded == y.folded;
  };
  return std::ranges::find_if(all, [&](const Candidate& each) {
    return std::ranges::equal(each.members, candidate.members, same);
  });
}

}  // namespace

void Candidates::Reset(Word word, int slot) {
  word_ = std::move(word);
  slot_ = slot;
  trained_slot_ = slot < 0 ? -1 : vocabulary_.Task(grammar_.slots()[slot]) - 1;
  all_.clear();
  const int size = static_cast<int>(word_.folded.size());
  lexicon_.CountRelatives(word_.folded, starts_, ends_);
  const Entry* entry = lexicon_.Find(word_.folded);
  typed_ = word_.letters;
  if (slot_ < 0) RestoreCase(grammar_, lexicon_, entry, word_);
  self_ = Cased({word_.folded, entry, nullptr, {0, size}}, word_.casing != Casing::kLower);
  is_name_ = slot_ < 0 && self_.upper && IsName(grammar_, lexicon_, entry);
}

Member Candidates::Cased(Member member, bool upper) const {
  member.upper = upper;
  member.form = FormWithInitial(lexicon_, member.entry, upper);
  return member;
}

// A parent is spelt as each dictionary form that the rule can take (essen, Essen). Any other word
// follows its part of speech where the language capitalises some, and otherwise the typed word.
absl::InlinedVector<Member, 2> Candidates::Casings(const Member& member, bool last) const {
  const PosSet capitalized = grammar_.capitalized();
  const bool may_be_upper = (member.wanted & capitalized) != 0;
  const bool may_be_lower = (member.wanted & ~capitalized) != 0;
  const bool nouns = grammar_.CapitalizesNouns();
  if (may_be_upper != may_be_lower && (nouns || may_be_upper)) return {Cased(member, may_be_upper)};
  if (slot_ >= 0) return DerivedCasings(member);
  const bool typed_upper = IsUpper(word_.letters[member.share.begin]);
  // Where nouns are capitalised, a head is like the word, and a modifier most often a noun.
  const Member guess = Cased(member, typed_upper || (nouns && (!last || self_.upper)));
  absl::InlinedVector<Member, 2> casings;
  for (const Member& cased : {guess, Cased(member, !guess.upper)}) {
    if (IsListed(cased.form) && Serves(cased.form->pos, member.wanted)) casings.push_back(cased);
  }
  const bool may_be_name = !nouns && typed_upper;
  if (casings.empty() || (may_be_name && !casings[0].upper)) casings.push_back(guess);
  return casings;
}

// Where only names are capitalised, a noun made from one is a name too, and an adjective is none.
absl::InlinedVector<Member, 2> Candidates::DerivedCasings(const Member& member) const {
  if (!self_.upper || grammar_.capitalized() != kName) return {Cased(member, self_.upper)};
  absl::InlinedVector<Member, 2> casings;
  if ((member.wanted & (kNoun | kName)) != 0) casings.push_back(Cased(member, true));
  if ((member.wanted & ~(kNoun | kName)) != 0) casings.push_back(Cased(member, false));
  return casings;
}

// A name may come from another name (Parisian, Nordamerika), but Goldberg is no kind of Berg.
bool Candidates::SplitsName(const Candidate& candidate) const {
  if (!is_name_ || candidate.word_class == WordClass::kUnmotivated) return false;
  const Member& head = candidate.members.back();
  return !head.upper || (IsListed(head.form) && !IsName(grammar_, lexicon_, head.entry));
}

void Candidates::AddPath(const Lattice::Path& path) {
  const WordClass word_class = ClassByParents(path.size);
  if (!path.exception && !HasRoom(word_class, LeastCost(path, word_.folded))) return;
  const Grammar::RuleInfo& rule = grammar_.rules()[path.rule];
  Candidate candidate{.word_class = word_class,
                      .rule = path.rule,
                      .exception = path.exception,
                      .weight = path.weight};
  for (const Lattice::Output& output : path.outputs()) {
    const LettersView folded = lattice_.Spelling(output);
    if (slot_ < 0 &&
        (std::ranges::any_of(folded, IsSpace) || folded.front() == '-' || folded.back() == '-' ||
         (output.share.begin > 0 && !IsAlphanumeric(folded.front())))) {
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
    casings[i] = Casings(candidate.members[i], i + 1 == path.size);
    combinations *= casings[i].size();
  }
  for (size_t combination = 0; combination < combinations; ++combination) {
    for (size_t i = 0, rest = combination; i < path.size; rest /= casings[i++].size()) {
      candidate.members[i] = casings[i][rest % casings[i].size()];
    }
    candidate.cost = Cost(candidate, word_.folded, task());
    candidate.splits_name = SplitsName(candidate);
    if (!IsItself(candidate)) Merge(candidate);
  }
}

bool Candidates::HasRoom(WordClass word_class, float cost) const {
  if (slot_ < 0 && !all_.empty() && cost > all_[0].cost + kRetrievalBeam) return false;
  return Limit(word_class) > std::ranges::count_if(all_, [&](const Candidate& each) {
           return each.word_class == word_class && each.cost <= cost;
         });
}

// Keeps the list sorted by cost, and within its limits.
void Candidates::Merge(const Candidate& candidate) {
  int paths = 1;
  const auto twin = FindTwin(all_, candidate);
  if (twin != all_.end()) {
    paths = ++twin->paths;
    if (std::pair(!twin->exception, twin->cost) <=
        std::pair(!candidate.exception, candidate.cost)) {
      return;
    }
    all_.erase(twin);
  }
  if (!HasRoom(candidate.word_class, candidate.cost)) return;
  const auto place = std::ranges::upper_bound(all_, candidate.cost, {}, &Candidate::cost);
  const auto alike = [&](const Candidate& each) { return each.word_class == candidate.word_class; };

  all_.insert(place, candidate)->paths = paths;
  if (std::ranges::count_if(all_, alike) > Limit(candidate.word_class)) {
    all_.erase(std::find_if(all_.rbegin(), all_.rend(), alike).base() - 1);
  }
}

// A parent may differ from the word in letter case alone (essen, Essen), but it must differ.
bool Candidates::IsItself(const Candidate& candidate) const {
  const Member& first = candidate.members[0];
  return slot_ < 0 && candidate.members.size() == 1 && first.folded == word_.folded &&
         (first.upper == self_.upper || Spell(first) == word_.letters);
}

Candidate Candidates::Itself() const {
  return {.members = {self_},
          .word_class = slot_ < 0 ? WordClass::kUnmotivated : WordClass::kDerivative};
}

absl::Status Candidates::AddLattice() {
  ABSL_RETURN_IF_ERROR(slot_ < 0 ? lattice_.Retrieve(grammar_, lexicon_, word_.folded,
                                                     Lattice::Pruning::kWildGuesses)
                                 : lattice_.Derive(grammar_, lexicon_, word_.folded, slot_));
  // Paths through known words go first: they fill the places, and most guesses need no look.
  for (const bool known : {true, false}) {
    for (const Lattice::Path& path : lattice_.paths()) {
      if (std::ranges::all_of(path.outputs(), &Lattice::Output::entry) == known) AddPath(path);
    }
  }
  if (slot_ < 0 && !all_.empty()) {
    const float limit = all_[0].cost + kRetrievalBeam;
    std::erase_if(all_, [limit](const Candidate& candidate) { return candidate.cost > limit; });
  }
  if (slot_ >= 0) AddNeighbours();
  if (slot_ < 0 || all_.empty()) all_.insert(all_.begin(), Itself());
  return absl::OkStatus();
}

// An irregular word (serve, service) is too rare a case for any rule or for the network to make it,
// but it mostly starts like its base.
void Candidates::AddNeighbours() {
  const LettersView base = word_.folded;
  neighbours_.clear();
  const size_t least_shared = base.size() <= 4 ? 2 : 3;
  for (size_t cut = 0; cut <= kNeighbourCut && cut + least_shared <= base.size(); ++cut) {
    std::ranges::move(lexicon_.Commonest(base.substr(0, base.size() - cut), kNeighbours),
                      std::back_inserter(neighbours_));
  }
  for (const Letters& neighbour : neighbours_) {
    if (neighbour.empty() || neighbour == base) continue;
    for (const bool upper : {false, true}) {
      Candidate candidate{.members = {Cased({neighbour, lexicon_.Find(neighbour)}, upper)},
                          .word_class = WordClass::kDerivative,
                          .rule = Candidate::kLexicon};
      if (!IsListed(candidate.members[0].form) ||
          (grammar_.capitalized() == 0 && upper != self_.upper))
        continue;
      AlignShares(candidate);
      AddNew(candidate);
    }
  }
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
  candidate.word_class = ClassByParents(candidate.members.size());
  AlignShares(candidate);
  if (IsItself(candidate)) candidate = Itself();
  candidate.splits_name = SplitsName(candidate);
  return AddNew(candidate);
}

size_t Candidates::AddNew(const Candidate& candidate) {
  const auto twin = FindTwin(all_, candidate);
  if (twin != all_.end()) return twin - all_.begin();
  all_.push_back(candidate);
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
    const Form* standard = lexicon_.Standard(member.form);
    return standard != nullptr ? lexicon_.Spelling(*standard) : member.form->Spell(member.folded);
  }
  const bool as_base = slot_ >= 0 && !grammar_.CapitalizesNouns() && member.upper == self_.upper;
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
  constexpr std::string_view kSources[] = {"none", "network", "lexicon"};
  answer.rule = rule == nullptr ? kSources[Candidate::kNoRule - candidate.rule]
                                : grammar_.RuleName(candidate.rule);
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
  answer.lemma = ToUtf8(Spell(self_));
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
