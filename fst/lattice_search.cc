#include "fst/lattice_search.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wordkin {
namespace {

constexpr size_t kMaxTries = 4'000'000;
constexpr std::uint32_t kMaxWritten = 4 * kMaxWordLength;

// What is known of a path: kOpen and kClose if this part has had them, and these bits.
constexpr std::uint32_t kAltered = 4;  // This parent has a letter that the word has not.
constexpr std::uint32_t kShort = 16;   // This parent has had kClose, after too few letters.
constexpr std::uint32_t kGuessed = Move::kNoGuess;  // No further parent may be unknown.

// For Pruning::kCompoundGuesses: the fewest letters of a first parent that is altered after them.
constexpr std::uint32_t kShortestStem = 3;
// And by the size of a first parent.
constexpr int kLeastFrequency[] = {0, 256, 3 * kZipfSteps, 2 * kZipfSteps};

constexpr Ending kNoEnding;

// Lists here are filled by writing each item and counting only those that are wanted.
template <class Item>
[[gnu::always_inline]] inline Item* Room(std::vector<Item>& items, size_t size) {
  if (items.size() < size) [[unlikely]]
    items.resize(2 * size);
  return items.data();
}

// All ones, or none.
std::uint32_t Mask(bool condition) { return -static_cast<std::uint32_t>(condition); }

// Follows a path's letters through the lexicon.
struct OwnWords {
  using Cursor = Lexicon::Cursor;

  Cursor Start() const { return lexicon.Start(); }
  Cursor Step(Cursor cursor, char32_t letter) const { return lexicon.Step(cursor, letter); }
  void Prefetch(Cursor cursor) const { lexicon.graph().Prefetch(cursor); }
  const Entry* EntryAt(Cursor cursor) const { return lexicon.EntryAt(cursor); }

  const Lexicon& lexicon;
};

// The same for a lexicon that is extended.
struct AllWords {
  struct Cursor {
    bool alive() const { return own.alive() || added.alive(); }

    Lexicon::Cursor own;
    Lexicon::Cursor added;
  };

  Cursor Start() const { return {own.Start(), added.Start()}; }
  Cursor Step(Cursor cursor, char32_t letter) const {
    return {own.Step(cursor.own, letter), added.Step(cursor.added, letter)};
  }
  void Prefetch(Cursor cursor) const { own.Prefetch(cursor.own); }
  const Entry* EntryAt(Cursor cursor) const {
    const Entry* entry = added.EntryAt(cursor.added);
    return entry != nullptr ? entry : own.EntryAt(cursor.own);
  }

  const Lexicon& lexicon;
  OwnWords own{lexicon};
  OwnWords added{*lexicon.added()};
};

}  // namespace

class LatticeSearch::Rounds {
 public:
  struct Job {
    // The marks of a move that become facts.
    std::uint32_t facts() const { return kOpen | kClose | (guessing.empty() ? 0 : kGuessed); }

    LatticeSearch& search;
    const Grammar& grammar;
    const Lexicon& lexicon;
    const Transducer& transducer;
    ArcIndex& arcs;
    Pruning pruning;
    std::span<const std::uint8_t> guessing;
  };

  virtual ~Rounds() = default;
  virtual bool Run(const Job& job) = 0;
};

template <class Walker>
class LatticeSearch::RoundsOver final : public Rounds {
 public:
  bool Run(const Job& job) override {
    const Walker walker{job.lexicon};
    LatticeSearch& search = job.search;
    search.moves_ = job.arcs.Start(job.transducer, job.guessing);
    size_ = ends_size_ = 0;
    trails_size_ = parts_size_ = 1;
    Room(search.parts_, 1);
    Room(trails_, 1)[0] = {walker.Start()};
    Room(current_, search.starts_.size());
    for (const std::uint32_t start : search.starts_)
      current_[size_++] = {ArcIndex::kEntry, 0, start};
    size_t tries = 0;
    for (; size_ > 0; current_.swap(next_)) {
      tries += size_;
      if (tries > kMaxTries) return false;
      const size_t count = size_;
      Room(next_, 2 * count);
      Room(trails_, trails_size_ + count);
      Room(search.steps_, trails_size_ + count);
      Room(sorted_, 2 * count + 1);
      const auto [letters, others] = SortMoves(job, count);
      WriteLetters(job, walker, letters);
      if (!TakeOthers(job, walker, others)) return false;
    }
    if (!ListTails(job, walker, kMaxTries - tries)) return false;
    WalkTails(walker, job.pruning != Pruning::kNone);
    SetOutlines(job, walker);
    return true;
  }

 private:
  // A path so far. It has the index of its last step.
  struct Trail {
    typename Walker::Cursor cursor;
    std::uint32_t facts = 0;    // And from kLetter up, the size of this part.
    std::uint32_t earlier = 0;  // Its last whole part.
  };
  static constexpr std::uint32_t kLetter = 1 << 8;

  // A move for a path to try.
  struct Try {
    std::uint32_t move = 0;
    std::uint32_t trail = 0;
    std::uint32_t position = 0;
    float weight = 0;
  };
  using Tries = std::span<const Try>;

  // A path that has read its word, with one of its endings.
  struct Tail {
    typename Walker::Cursor cursor;
    const Ending* ending = nullptr;
    std::uint32_t end = 0;  // In `sorted_`.
    bool sound = true;
    bool may_guess = true;
  };

  // Starts `next_` with the moves' siblings. Returns those that fit the input: the ones that write
  // a letter, and the others.
  [[gnu::noinline]] std::pair<Tries, Tries> SortMoves(const Job& job, size_t count) {
    const Position* const positions = job.search.positions_.data();
    const Move* moves = job.search.moves_;
    Try* out = next_.data();
    Try* letter = sorted_.data();
    Try* other = letter + count;
    for (const Try& each : std::span(current_).first(count)) {
      const Move& move = moves[each.move];
      const Position* here = &positions[each.position];
      const std::uint32_t sibling =
          move.sibling & Mask((move.marks >> Move::kLaterShift & here->forbidden) == 0);
      const bool fits = move.Fits(here->rest.label, here[move.reads].rest) &
                        ((move.marks & here->forbidden) == 0);
      const bool writes = move.WritesLetter();
      const bool closed = (move.lists & Move::kClosed & Mask(fits)) != 0;
      *out = *letter = *other = each;
      out->move = sibling;
      __builtin_prefetch(&moves[sibling]);
      out += sibling != 0;
      letter += fits & writes;
      other += fits & !writes;
      if (closed) [[unlikely]]
        moves = job.search.moves_ = job.arcs.Open(each.move);
    }
    size_ = out - next_.data();
    return {{sorted_.data(), letter}, {sorted_.data() + count, other}};
  }

  [[gnu::noinline]] void WriteLetters(const Job& job, const Walker walker, Tries tries) {
    const Position* const positions = job.search.positions_.data();
    const Move* const moves = job.search.moves_;
    const std::uint32_t alters = job.pruning == Pruning::kNone ? 0 : kAltered;
    const std::uint32_t shortest =
        job.pruning == Pruning::kCompoundGuesses ? kShortestStem * kLetter : 0;
    const std::uint32_t kept = job.facts();
    Trail* const trails = trails_.data();
    Step* const steps = job.search.steps_.data();
    for (Trail* next = &trails[trails_size_]; const Try& each : tries) {
      const Move& move = moves[each.move];
      const Trail& trail = trails[each.trail];
      const char32_t read = positions[each.position].letter & -move.reads;
      const char32_t letter = move.output == kOther ? read : move.output;
      const auto cursor = walker.Step(trail.cursor, letter);
      walker.Prefetch(cursor);
      const std::uint32_t too_short =
          Mask(trail.facts < shortest) & (move.marks & kClose) * (kShort / kClose);
      *next++ = {cursor,
                 (trail.facts | (move.marks & kept) | too_short | (alters & Mask(letter != read))) +
                     kLetter,
                 trail.earlier};
    }
    Try* out = &next_[size_];
    std::uint32_t index = trails_size_;
    for (const Try& each : tries) {
      const Move& move = moves[each.move];
      const std::uint32_t position = each.position + move.reads;
      const std::uint32_t list = move.ListFor(positions[position].rest);
      // An unknown parent may differ from the word only where a suffix at most can follow.
      const std::uint32_t facts = trails[index].facts;
      const std::uint32_t in_stem = facts & Mask(move.longest == UINT8_MAX);
      const bool may_guess = ((facts & kGuessed) | (in_stem & kAltered)) == 0;
      const bool goes =
          (may_guess | trails[index].cursor.alive()) & ((~in_stem & (kAltered | kShort)) != 0);
      __builtin_prefetch(&moves[list & Mask(goes)]);
      steps[index] = {each.trail, each.move};
      *out = {list, index++, position, each.weight + move.weight};
      out += goes;
    }
    trails_size_ = index;
    size_ = out - next_.data();
  }

  // A path that ends is kept in `ends_`. Fails if one has written too much.
  [[gnu::noinline]] bool TakeOthers(const Job& job, const Walker& walker, Tries tries) {
    LatticeSearch& search = job.search;
    Room(search.parts_, parts_size_ + tries.size());
    Room(ends_, ends_size_ + tries.size());
    for (const Try& each : tries) {
      const Move& move = search.moves_[each.move];
      const std::uint32_t index = trails_size_++;
      Trail& trail = trails_[index] = trails_[each.trail];
      if (trail.facts / kLetter > kMaxWritten) return false;
      trail.facts |= move.marks & job.facts();
      search.steps_[index] = {each.trail, each.move};
      const Position* here = &search.positions_[each.position];
      Try next{each.move, index, each.position + move.reads, each.weight + move.weight};
      if (static_cast<std::uint32_t>(move.output) > kJoin) {
        next.position = each.position;
        ends_[ends_size_++] = next;
      } else if (move.output != kJoin || Join(job, walker, here[-1].letter, trail)) {
        next.move = move.ListFor(here[move.reads].rest);
        __builtin_prefetch(&search.moves_[next.move]);
        next_[size_++] = next;
      }
    }
    return true;
  }

  // Starts the trail on its next parent, unless the last one will not do.
  bool Join(const Job& job, const Walker& walker, char32_t last_read, Trail& trail) {
    const Entry* entry = walker.EntryAt(trail.cursor);
    const Part& earlier = job.search.parts_[trail.earlier];
    const std::uint32_t size = trail.facts / kLetter;
    const bool may_guess = (trail.facts & (kAltered | kGuessed)) == 0;
    if (!((entry != nullptr) | may_guess) || size == 0 || earlier.count + 1 == kMaxParents)
      return false;
    const bool solid =
        job.pruning != Pruning::kNone && (trail.facts & kClose) != 0 && IsAlphanumeric(last_read);
    const bool strict = solid && job.pruning == Pruning::kCompoundGuesses;
    if (strict && (entry == nullptr ||
                   (size < std::size(kLeastFrequency) && entry->frequency < kLeastFrequency[size])))
      return false;
    __builtin_prefetch(entry);
    job.search.parts_[parts_size_] = After(earlier, trail.earlier, entry, size);
    trail = {walker.Start(), strict || (solid && entry == nullptr) ? kGuessed : 0, parts_size_++};
    return true;
  }

  static Part After(const Part& earlier, std::uint32_t index, const Entry* entry,
                    std::uint32_t size) {
    return {entry, index, static_cast<std::uint16_t>(size),
            static_cast<std::uint8_t>(earlier.count + 1),
            static_cast<bool>(earlier.known & (entry != nullptr))};
  }

  std::span<const Ending> EndingsOf(const Job& job, const Try& end) const {
    const Move& move = job.search.moves_[end.move];
    return move.output < 0 ? job.arcs.EndingsOf(move) : std::span(&kNoEnding, 1);
  }

  static Label TagOf(const Job& job, const Try& end, const Ending& ending) {
    return &ending == &kNoEnding ? job.search.moves_[end.move].output : ending.tag;
  }

  // Puts the ends into `sorted_` in the order of their words, and counts their endings.
  size_t SortEnds(const Job& job) {
    const std::span positions(job.search.positions_);
    places_.assign(job.search.starts_.size() + 1, 0);
    size_t count = 0;
    for (const Try& end : std::span(ends_).first(ends_size_)) {
      const std::span endings = EndingsOf(job, end);
      for (const Ending* ending : {endings.data(), &endings[endings.size() / 2], &endings.back()})
        __builtin_prefetch(&ending->size);
      ++places_[positions[end.position].word + 1];
      count += endings.size();
    }
    std::partial_sum(places_.begin(), places_.end(), places_.begin());
    Room(sorted_, ends_size_);
    for (const Try& end : std::span(ends_).first(ends_size_))
      sorted_[places_[positions[end.position].word]++] = end;
    if (job.arcs.order() == Order::kOfArcs) SortDepthFirst(job.search.steps_);
    return count;
  }

  // The trails that continue one trail were made in the order of their arcs, and after it.
  void SortDepthFirst(std::span<const Step> steps) {
    const std::span ends = std::span(ends_).first(ends_size_);
    // For each trail: how many ends it leads to, and later the place of the next of those.
    tally_.assign(trails_size_, 0);
    for (const Try& end : ends) tally_[end.trail] = 1;
    for (size_t trail = trails_size_; --trail > 0;) tally_[steps[trail].previous] += tally_[trail];
    tally_[0] = 0;
    for (size_t trail = 1; trail < trails_size_; ++trail) {
      std::uint32_t& next = tally_[steps[trail].previous];
      const std::uint32_t size = std::exchange(tally_[trail], next);
      next += size;
    }
    for (const Try& end : ends) sorted_[tally_[end.trail]] = end;
  }

  // Takes the tail through this output of its ending, and says whether there is more to take.
  // Where guesses are few, the letters that an ending adds to the stem must start a word.
  static bool Advance(const Walker& walker, bool few_guesses, size_t at, Tail& tail) {
    const Ending& ending = *tail.ending;
    tail.cursor = walker.Step(tail.cursor, ending.outputs[at]);
    walker.Prefetch(tail.cursor);
    const bool alive = tail.cursor.alive();
    tail.sound = !few_guesses | alive | (at >= ending.in_stem);
    return alive & (at + 1 < ending.size);
  }

  // Lists those that may survive their first letter. Fails past `most`.
  [[gnu::noinline]] bool ListTails(const Job& job, const Walker walker, size_t most) {
    const size_t all = SortEnds(job);
    if (all > most) return false;
    constexpr std::uint8_t kAll[] = {1};
    const std::span guessing =
        job.guessing.empty() ? std::span<const std::uint8_t>(kAll) : job.guessing;
    const bool few_guesses = job.pruning != Pruning::kNone;
    Tail* const tails = Room(tails_, all + 1);
    std::uint32_t* const walking = Room(walking_, all + 1);
    std::uint32_t size = 0, walkers = 0;
    for (std::uint32_t word = 0, end = 0; word < job.search.starts_.size();
         places_[word++] = size) {
      for (; end < places_[word]; ++end) {
        const Trail& trail = trails_[sorted_[end].trail];
        const bool known = job.search.parts_[trail.earlier].known;
        for (const Ending& ending : EndingsOf(job, sorted_[end])) {
          const size_t tag = TagOf(job, sorted_[end], ending) - kFirstTag;
          const bool guesses = guessing[std::min(tag, guessing.size() - 1)] != 0;
          Tail tail{trail.cursor, &ending, end, true,
                    static_cast<bool>(guesses & ((trail.facts & kGuessed) == 0))};
          const bool walks = ending.size > 0 && Advance(walker, few_guesses, 0, tail);
          const bool kept = tail.sound & (tail.may_guess | tail.cursor.alive()) & (guesses | known);
          tails[walking[walkers] = size] = tail;
          walkers += walks & kept;
          size += kept;
        }
      }
    }
    tails_size_ = size;
    walking_size_ = walkers;
    return true;
  }

  [[gnu::noinline]] void WalkTails(const Walker walker, bool few_guesses) {
    for (size_t at = 1, size = walking_size_; size > 0; ++at) {
      size_t kept = 0;
      for (size_t i = 0; i < size; ++i)
        kept += Advance(walker, few_guesses, at, tails_[walking_[kept] = walking_[i]]);
      size = kept;
    }
  }

  [[gnu::noinline]] void SetOutlines(const Job& job, const Walker& walker) const {
    LatticeSearch& search = job.search;
    Outline* const outlines = Room(search.outlines_, tails_size_ + 1);
    const size_t rules = job.grammar.rules().size();
    std::uint32_t count = 0;
    for (size_t word = 0, i = 0; word < search.starts_.size(); search.bounds_[++word] = count) {
      for (; i < places_[word]; ++i) {
        const auto& [cursor, ending, end, sound, may_guess] = tails_[i];
        const Try& last = sorted_[end];
        const Trail& trail = trails_[last.trail];
        const Entry* entry = walker.EntryAt(cursor);
        __builtin_prefetch(entry);
        const std::uint32_t size = trail.facts / kLetter + ending->size;
        const Label tag = TagOf(job, last, *ending);
        outlines[count] = {After(search.parts_[trail.earlier], trail.earlier, entry, size), ending,
                           last.trail, tag, last.weight + ending->weight};
        count += sound & (size > 0) & ((entry != nullptr) | may_guess) &
                 std::cmp_less(RuleOf(tag), rules);
      }
    }
  }

  std::vector<Try> current_;
  std::vector<Try> next_;
  size_t size_ = 0;  // Of the round to come.
  std::vector<Try> sorted_;
  std::vector<Try> ends_;  // Each with the trail that has taken its move.
  size_t ends_size_ = 0;
  std::vector<std::uint32_t> tally_;
  std::vector<Trail> trails_;
  std::uint32_t trails_size_ = 0;
  std::uint32_t parts_size_ = 0;
  std::vector<Tail> tails_;
  size_t tails_size_ = 0;
  std::vector<std::uint32_t> places_;   // Where each word's ends stop, and later its tails.
  std::vector<std::uint32_t> walking_;  // The tails that the lexicon still follows.
  size_t walking_size_ = 0;
};

LatticeSearch::LatticeSearch(Order order) : arcs_{ArcIndex(order), ArcIndex(order)} {}
LatticeSearch::LatticeSearch(LatticeSearch&&) noexcept = default;
LatticeSearch& LatticeSearch::operator=(LatticeSearch&&) noexcept = default;
LatticeSearch::~LatticeSearch() = default;

// A position for the end lies before and after each word, and a second one after the last.
void LatticeSearch::SetPositions(const Grammar& grammar, const Transducer& transducer,
                                 std::span<const Input> inputs) {
  positions_.assign(1, {});
  starts_.clear();
  for (std::uint16_t word = 0; const auto& [folded, slot, forbidden] : inputs) {
    starts_.push_back(positions_.size());
    size_t left = folded.size() + (slot < 0 ? 0 : 1);
    const auto add = [&](Label label, char32_t letter) {
      positions_.push_back({Rest(label, transducer.Bit(label), left--), letter, word});
    };
    if (slot >= 0) add(kFirstSlot + slot, kFirstSlot + slot);
    for (const char32_t letter : folded) add(grammar.LabelOf(letter), letter);
    for (size_t i = 0; i < forbidden.size(); ++i)
      positions_[starts_.back() + i].forbidden = forbidden[i];
    positions_.push_back({.word = word++});
  }
  positions_.emplace_back();
}

bool LatticeSearch::Run(const Grammar& grammar, const Lexicon& lexicon,
                        std::span<const Input> inputs, Pruning pruning,
                        std::span<const std::uint8_t> guessing) {
  const bool analyzing = inputs[0].slot < 0;
  const Transducer& transducer = analyzing ? grammar.analyzer() : grammar.generator();
  SetPositions(grammar, transducer, inputs);
  bounds_.assign(inputs.size() + 1, 0);
  const bool extended = lexicon.added() != nullptr;
  std::unique_ptr<Rounds>& rounds = rounds_[extended ? 1 : 0];
  if (!rounds && extended) rounds = std::make_unique<RoundsOver<AllWords>>();
  if (!rounds) rounds = std::make_unique<RoundsOver<OwnWords>>();
  return rounds->Run(
      {*this, grammar, lexicon, transducer, arcs_[analyzing ? 0 : 1], pruning, guessing});
}

void LatticeSearch::MarksOf(const Outline& outline, std::span<std::uint8_t> marks) const {
  std::ranges::fill(marks, 0);
  size_t position = marks.size();
  for (std::uint32_t at = outline.step; at != 0; at = steps_[at].previous) {
    const Move& move = moves_[steps_[at].move];
    position -= move.reads;
    if (position < marks.size()) marks[position] |= move.marks & (kOpen | kClose | Move::kChanges);
  }
}

}  // namespace wordkin
