#include "fst/lattice.h"

#include <algorithm>
#include <cstring>

namespace wordkin {
namespace {

constexpr int kMaxText = 8'000'000;
// Shorter texts are copied at this size, which takes no branch.
constexpr int kShortText = 16;

}  // namespace

// Follows the search of the transducer, with the lexicon's automaton following its output.
template <bool kAnalyzing>
class Lattice::Follower {
 public:
  Follower(Lattice& lattice, const Grammar& grammar, const Lexicon& lexicon, Pruning pruning)
      : lattice_(lattice),
        grammar_(grammar),
        lexicon_(lexicon),
        input_(lattice.input_.data()),
        written_(lattice.written_.data()),
        alters_(pruning == Pruning::kWildGuesses ? kAltered : 0) {}

  absl::Status Run() {
    lattice_.size_ = 0;
    lattice_.entries_.clear();
    lattice_.labels_.clear();
    for (const char32_t letter : lattice_.input_) {
      lattice_.labels_.push_back(letter >= kFirstSlot ? static_cast<Label>(letter)
                                                      : grammar_.LabelOf(letter));
    }
    const bool whole = (kAnalyzing ? lattice_.analyzer_ : lattice_.generator_)
                           .Run(kAnalyzing ? grammar_.analyzer() : grammar_.generator(),
                                lattice_.labels_, {.cursor = lexicon_.Start()}, *this);
    if (whole && !full_) return absl::OkStatus();
    lattice_.size_ = 0;
    return absl::ResourceExhaustedError("the grammar gives this word too many paths");
  }

  [[gnu::always_inline]] bool Follow(const Move& move, int position, Trail& trail) {
    trail.weight += move.weight;
    // Marks stand on the word tape: the input in analysis, else the output.
    const std::uint32_t here = kAnalyzing ? position : trail.written;
    constexpr std::uint32_t kHalves[] = {0, 0xFFFF, 0xFFFF0000, 0xFFFFFFFF};
    trail.share ^= (trail.share ^ (here * 0x10001)) & kHalves[move.marks];
    if (move.output < kOther || move.output >= kFirstTag) {
      return move.output <= kClose || EndPart(move.output, position, trail);
    }
    if (trail.written == kMaxWritten) return !(full_ = true);
    const char32_t read = input_[position] & -move.reads;
    const char32_t letter = move.output == kOther ? read : static_cast<char32_t>(move.output);
    written_[trail.written++] = letter;
    trail.cursor = lexicon_.Step(trail.cursor, letter);
    trail.facts |= letter != read ? alters_ : 0;
    // An unknown parent may differ from the word only where a suffix at most can follow.
    const std::uint32_t forbidden = kGuessed | (move.longest == UINT8_MAX ? kAltered : 0);
    const bool may_guess = (trail.facts & forbidden) == 0;
    return (may_guess | trail.cursor.alive()) ||
           lexicon_.StartsAWord(Written(trail.facts, trail.written), {});
  }

  [[gnu::noinline]] void End(std::span<const Ending> endings, Trail trail) {
    bool kept = false;
    for (const Ending& ending : endings) {
      std::memcpy(written_ + trail.written, ending.outputs.data(), sizeof(ending.outputs));
      const LettersView added(written_ + trail.written, ending.size);
      Lexicon::Cursor cursor = trail.cursor;
      const int in_stem = alters_ != 0 ? ending.in_stem : 0;
      if (in_stem > 0) {
        cursor = lexicon_.Walk(cursor, added.substr(0, in_stem));
        if (!lexicon_.StartsAWord(Written(trail.facts, trail.written + in_stem), cursor)) continue;
      }
      const LettersView text = Written(trail.facts, trail.written + ending.size);
      const Entry* entry = lexicon_.Find(text, lexicon_.Walk(cursor, added.substr(in_stem)));
      if (text.empty() || (entry == nullptr && (trail.facts & kGuessed) != 0)) continue;
      if (!std::exchange(kept, true)) KeepEarlierParts(trail.facts % kMaxParents);
      const auto place = [&](int mark, int otherwise) {
        const int here =
            kAnalyzing ? static_cast<int>(lattice_.input_.size()) : trail.written + mark;
        return mark < 0 ? otherwise : here;
      };
      const Span share = ShareOf(trail);
      AddPath(ending.tag, trail.weight + ending.weight, trail.facts, text, entry,
              {place(ending.open, share.begin), place(ending.close, share.end)});
    }
  }

 private:
  // Trail::facts is the number of earlier parents, and these bits.
  static constexpr std::uint32_t kAltered =
      kMaxParents;  // This parent has a letter that the word has not.
  static constexpr std::uint32_t kGuessed =
      2 * kAltered;  // An earlier one, written solid with it, is unknown.
  static constexpr std::uint32_t kUnknown = 2 * kGuessed;  // Any earlier one is.

  static Span ShareOf(const Trail& trail) {
    return {static_cast<int>(trail.share & 0xFFFF), static_cast<int>(trail.share >> 16)};
  }

  // Of the current part, up to `end`.
  LettersView Written(std::uint32_t facts, int end) const {
    return {written_ + begins_[facts % kMaxParents], written_ + end};
  }

  [[gnu::always_inline]] bool EndPart(Label label, int position, Trail& trail) {
    if (label != kJoin) {
      const Ending ending{.tag = label};
      End({&ending, 1}, trail);
      return false;
    }
    const std::uint32_t part = trail.facts % kMaxParents;
    const LettersView text = Written(trail.facts, trail.written);
    const Entry* entry = lexicon_.Find(text, trail.cursor);
    const bool must_be_known = (trail.facts & (kAltered | kGuessed)) != 0;
    if ((entry == nullptr && must_be_known) || text.empty() || part + 1 == kMaxParents)
      return false;
    earlier_[part] = {{begins_[part], trail.written}, entry, ShareOf(trail)};
    begins_[part + 1] = trail.written;
    __builtin_prefetch(entry);
    trail.facts = (trail.facts & kUnknown) + part + 1;
    if (entry == nullptr) {
      const bool solid =
          ShareOf(trail).end > 0 && position > 0 && IsAlphanumeric(input_[position - 1]);
      trail.facts |= kUnknown | (solid && alters_ != 0 ? kGuessed : 0);
    }
    trail.cursor = lexicon_.Start();
    trail.share = 0;
    return true;
  }

  // Copies the text, which lies in `written_`.
  Span Keep(LettersView text) {
    const int size = static_cast<int>(text.size());
    full_ |= text_size_ > kMaxText;
    if (full_) return {};
    Letters& kept = lattice_.text_;
    if (std::ssize(kept) < text_size_ + size + kShortText)
      kept.resize(2 * (text_size_ + size + kShortText));
    std::memcpy(&kept[text_size_], text.data(), kShortText * sizeof(char32_t));
    if (size > kShortText) text.copy(&kept[text_size_], size);
    text_size_ += size;
    return {text_size_ - size, text_size_};
  }

  void KeepEarlierParts(size_t count) {
    for (size_t part = 0; part < count; ++part) {
      const auto& [text, entry, share] = earlier_[part];
      kept_[part] = {Keep({written_ + text.begin, written_ + text.end}), entry, share};
      if (entry != nullptr) lattice_.entries_.push_back(entry);
    }
  }

  void AddPath(Label tag, float weight, std::uint32_t facts, LettersView text, const Entry* entry,
               Span share) {
    if (full_ || std::cmp_greater_equal(RuleOf(tag), grammar_.rules().size())) return;
    std::vector<Path>& paths = lattice_.paths_;
    if (lattice_.size_ == paths.size()) paths.resize(2 * paths.size() + 1);
    Path& path = paths[lattice_.size_++];
    std::ranges::copy(kept_, path.slots.begin());
    path.size = facts % kMaxParents + 1;
    path.slots[path.size - 1] = {Keep(text), entry, share};
    path.rule = RuleOf(tag);
    path.exception = IsException(tag);
    path.known = entry != nullptr && (facts & kUnknown) == 0;
    path.weight = weight;
    if (entry == nullptr) return;
    __builtin_prefetch(entry);
    lattice_.entries_.push_back(entry);
  }

  Lattice& lattice_;
  const Grammar& grammar_;
  const Lexicon& lexicon_;
  const char32_t* input_;
  char32_t* written_;
  std::uint32_t alters_;  // kAltered if wild guesses are pruned.
  // Of the current path's parts. Earlier ones have their text in `written_`, kept ones in the
  // lattice.
  std::array<int, kMaxParents> begins_{};
  std::array<Output, kMaxParents - 1> earlier_;
  std::array<Output, kMaxParents - 1> kept_;
  int text_size_ = 0;
  bool full_ = false;
};

Lattice::Lattice() : written_(kMaxWritten + Ending::kLongest + kShortText, 0) {}

absl::Status Lattice::Retrieve(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                               Pruning pruning) {
  input_ = folded;
  return Follower<true>(*this, grammar, lexicon, pruning).Run();
}

absl::Status Lattice::Derive(const Grammar& grammar, const Lexicon& lexicon, LettersView folded,
                             int slot) {
  input_ = static_cast<char32_t>(kFirstSlot + slot);
  input_ += folded;
  return Follower<false>(*this, grammar, lexicon, Pruning::kNone).Run();
}

bool Lattice::Writes(const Path& path, std::span<const Letters> words) const {
  return std::ranges::equal(path.outputs(), words, {},
                            [&](const Output& output) { return Spelling(output); });
}

}  // namespace wordkin
