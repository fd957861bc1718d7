#include "hybrid/pipeline/candidates.h"

#include <algorithm>
#include <limits>

#include "absl/status/status_macros.h"
#include "hybrid/pipeline/casing.h"
#include "hybrid/pipeline/costs.h"
#include "hybrid/pipeline/shares.h"
#include "neural/output.h"
#include "text/align.h"

namespace wordkin {
namespace {

// Candidates that cost this much more than the cheapest are dropped.
constexpr float kRetrievalBeam = 9;

// For each of the base's last few lengths, this many words that start so.
constexpr size_t kNeighbours = 8;
constexpr size_t kNeighbourCut = 4;

bool HoldsSpace(const Candidate& candidate) {
  bool space = false;
  for (const Member& member : candidate.members) {
    for (const char32_t letter : member.folded) space |= IsSpace(letter);
  }
  return space;
}

}  // namespace

void Candidates::Reset(const Word& word, int slot) {
  word_ = word;
  slot_ = slot;
  trained_slot_ =
      slot < 0 || vocabulary_ == nullptr ? slot : vocabulary_->Task(grammar_.slots()[slot]) - 1;
  all_.clear();
  const int size = static_cast<int>(word_.folded.size());
  const Entry* entry = lexicon_.Find(word_.folded);
  typed_ = word_.letters;
  if (slot_ < 0 || word_.casing == Casing::kUpper) RestoreCase(grammar_, lexicon_, entry, word_);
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
Candidates::Cases Candidates::Casings(const Member& member, bool last) const {
  const PosSet capitalized = grammar_.capitalized();
  const bool may_be_upper = (member.wanted & capitalized) != 0;
  const bool may_be_lower = (member.wanted & ~capitalized) != 0;
  const bool nouns = grammar_.CapitalizesNouns();
  if (may_be_upper != may_be_lower && (nouns || may_be_upper)) return {may_be_upper};
  if (slot_ >= 0) return DerivedCasings(member);
  const bool typed_upper = IsUpper(word_.letters[member.share.begin]);
  // Where nouns are capitalised, a head is like the word, and a modifier most often a noun.
  const bool guess = typed_upper || (nouns && (!last || self_.upper));
  if (member.entry == nullptr) return {guess};
  const auto serves = [&](bool upper) {
    const Form* form = FormWithInitial(lexicon_, member.entry, upper);
    return IsListed(form) && Serves(form->pos, member.wanted);
  };
  if (!serves(!guess)) return {guess};
  if (serves(guess)) return {guess, true};
  const bool may_be_name = !nouns && typed_upper;
  return {!guess, may_be_name};
}

// Where only names are capitalised, a noun made from one is a name too, and an adjective is none.
Candidates::Cases Candidates::DerivedCasings(const Member& member) const {
  if (!self_.upper || grammar_.capitalized() != kName) return {self_.upper};
  const bool noun = (member.wanted & (kNoun | kName)) != 0;
  return {noun, noun && (member.wanted & ~(kNoun | kName)) != 0};
}

// A name may come from another name (Parisian, Nordamerika), but Goldberg is no kind of Berg.
bool Candidates::SplitsName(const Candidate& candidate) const {
  if (!is_name_ || candidate.word_class == WordClass::kUnmotivated) return false;
  const Member& head = candidate.members.back();
  return !head.upper || (IsListed(head.form) && !IsName(grammar_, lexicon_, head.entry));
}

void Candidates::AddPath(const Lattice::Path& path, Scratch& scratch) {
  auto& [lattice, beam, candidate, order] = scratch;
  const Grammar::RuleInfo& rule = grammar_.rules()[path.rule];
  candidate.word_class = ClassByParents(path.size);
  candidate.rule = path.rule;
  candidate.exception = path.exception;
  candidate.weight = path.weight;
  if (candidate.members.size() != path.size) candidate.members.resize(path.size);
  const std::span members(candidate.members);
  for (size_t i = 0; i < path.size; ++i) {
    const auto& [text, entry, share] = path.slots[i];
    const LettersView folded = lattice.Spelling(path.slots[i]);
    if (slot_ < 0 && (folded.front() == '-' || folded.back() == '-' ||
                      (share.begin > 0 && !IsAlphanumeric(folded.front())))) {
      return;
    }
    members[i].folded = folded;
    members[i].entry = entry;
    members[i].share = share;
    members[i].wanted = slot_ < 0 ? rule.from[i] : rule.to;
    members[i].composite = entry == nullptr && path.size > 1 && IsComposite(lexicon_, folded);
  }
  if (!HasShares(path, grammar_)) AlignShares(task(), word_.folded, members);
  std::array<Cases, kMaxParents> cases;
  unsigned choices = 0;  // A bit for each member that has both.
  for (size_t i = 0; i < path.size; ++i) {
    cases[i] = Casings(members[i], i + 1 == path.size);
    choices |= (cases[i].both ? 1 : 0) << i;
  }
  unsigned flipped = 0;
  do {
    for (size_t i = 0; i < path.size; ++i) {
      members[i].upper = cases[i].first_upper != (((flipped >> i) & 1) != 0);
      members[i].form = FormWithInitial(lexicon_, members[i].entry, members[i].upper);
    }
    candidate.cost = Cost(candidate, word_.folded, task());
    if (!IsItself(candidate) && beam.Admit(candidate) && (slot_ >= 0 || !HoldsSpace(candidate))) {
      candidate.splits_name = SplitsName(candidate);
      beam.Insert(candidate);
    }
    flipped = (flipped - choices) & choices;  // The next subset.
  } while (flipped != 0);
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

absl::Status Candidates::AddLattice(Scratch& scratch) {
  if (slot_ < 0) lexicon_.CountRelatives(word_.folded, starts_, ends_);
  Lattice& lattice = scratch.lattice;
  const absl::Status status = slot_ < 0 ? lattice.Retrieve(grammar_, lexicon_, word_.folded,
                                                           Lattice::UsualPruning(grammar_))
                                        : lattice.Derive(grammar_, lexicon_, word_.folded, slot_);
  const auto paths = status.ok() ? lattice.paths() : std::span<const Lattice::Path>();
  for (const Entry* entry : lattice.entries()) lexicon_.Prefetch(*entry);
  scratch.beam.Reset(slot_ < 0 ? kRetrievalBeam : std::numeric_limits<float>::infinity());
  // Paths through known words go first: they fill the places, and most guesses need no look.
  std::vector<const Lattice::Path*>& order = scratch.order;
  order.resize(paths.size());
  const size_t known = std::ranges::count_if(paths, &Lattice::Path::known);
  size_t next[] = {known, 0};
  for (const Lattice::Path& path : paths) order[next[path.known ? 1 : 0]++] = &path;
  for (const Lattice::Path* path : order) {
    if (path->exception ||
        scratch.beam.HasRoom(ClassByParents(path->size), LeastCost(*path, word_.folded))) {
      AddPath(*path, scratch);
    }
  }
  if (slot_ < 0) all_.push_back(Itself());
  scratch.beam.MoveTo(all_);
  KeepTexts();
  if (slot_ >= 0) AddNeighbours();
  if (all_.empty()) all_.push_back(Itself());
  return status;
}

// The lattice goes on to the next word.
void Candidates::KeepTexts() {
  size_t size = 0;
  for (const Candidate& candidate : all_) {
    for (const Member& member : candidate.members) size += member.folded.size();
  }
  if (texts_.size() < size) texts_.resize(size);
  char32_t* next = texts_.data();
  for (Candidate& candidate : all_) {
    for (Member& member : candidate.members) {
      member.folded = {next, member.folded.copy(next, member.folded.size())};
      next += member.folded.size();
    }
  }
}

// An irregular word (serve, service) is too rare a case for any rule or for the network to make it,
// but it mostly starts like its base.
void Candidates::AddNeighbours() {
  const LettersView base = word_.folded;
  neighbours_.clear();
  absl::InlinedVector<const Entry*, (kNeighbourCut + 1) * kNeighbours> entries;
  absl::InlinedVector<size_t, (kNeighbourCut + 1) * kNeighbours> ends;
  const size_t least_shared = base.size() <= 4 ? 2 : 3;
  for (size_t cut = 0; cut <= kNeighbourCut && cut + least_shared <= base.size(); ++cut) {
    const LettersView start = base.substr(0, base.size() - cut);
    const Lexicon::Cursor cursor = lexicon_.Walk(start);
    for (const Entry* entry : lexicon_.Commonest(cursor, kNeighbours)) {
      if (std::ranges::find(entries, entry) != entries.end()) continue;
      entries.push_back(entry);
      lexicon_.Complete(cursor, *entry, neighbours_.append(start));
      ends.push_back(neighbours_.size());
    }
  }
  for (size_t begin = 0; const size_t end : ends) {
    const LettersView neighbour = LettersView(neighbours_).substr(begin, end - begin);
    begin = end;
    if (neighbour == base) continue;
    const Member member{neighbour, lexicon_.Find(neighbour)};
    for (const bool upper : {false, true}) {
      Candidate candidate{.members = {Cased(member, upper)},
                          .word_class = WordClass::kDerivative,
                          .rule = Candidate::kLexicon};
      if (!IsListed(candidate.members[0].form) ||
          (grammar_.capitalized() == 0 && upper != self_.upper))
        continue;
      AlignShares(task(), word_.folded, candidate.members);
      AddNew(candidate);
    }
  }
}

size_t Candidates::AddProposal(LettersView output) {
  Candidate candidate{.rule = Candidate::kNetwork};
  for (const OutputPart& part : SplitOutput(output)) {
    candidate.members.push_back(
        Cased({part.letters, lexicon_.Find(part.letters)}, self_.upper != part.other_case));
  }
  candidate.word_class = ClassByParents(candidate.members.size());
  AlignShares(task(), word_.folded, candidate.members);
  if (IsItself(candidate)) candidate = Itself();
  candidate.splits_name = SplitsName(candidate);
  return AddNew(candidate);
}

size_t Candidates::AddNew(const Candidate& candidate) {
  const auto twin = std::ranges::find_if(
      all_, [&](const Candidate& each) { return HaveSameWords(each, candidate); });
  if (twin != all_.end()) return twin - all_.begin();
  all_.push_back(candidate);
  return all_.size() - 1;
}

void Candidates::AppendOutput(const Candidate& candidate, Letters& output) const {
  for (const Member& member : candidate.members) {
    output += member.folded;
    output += Mark(&member == &candidate.members.back(), member.upper != self_.upper);
  }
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
