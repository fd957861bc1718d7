#include "fst/lattice.h"

#include <algorithm>

namespace wordkin {
namespace {

constexpr size_t kMaxText = 8'000'000;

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
        prunes_(pruning == Pruning::kWildGuesses) {}

  absl::Status Run() {
    lattice_.paths_.clear();
    lattice_.entries_.clear();
    lattice_.text_size_ = 0;
    lattice_.labels_.clear();
    for (const char32_t letter : lattice_.input_) {
      lattice_.labels_.push_back(letter >= kFirstSlot ? static_cast<Label>(letter)
                                                      : grammar_.LabelOf(letter));
    }
    const bool whole = (kAnalyzing ? lattice_.analyzer_ : lattice_.generator_)
                           .Run(kAnalyzing ? grammar_.analyzer() : grammar_.generator(),
                                lattice_.labels_, {.cursor = lexicon_.Start()},
                                [this](const Move& move, int position, Trail& trail) {
                                  return Follow(move, position, trail);
                                });
    if (whole && lattice_.text_size_ <= kMaxText) return absl::OkStatus();
    return absl::ResourceExhaustedError("the grammar gives this word too many paths");
  }

 private:
  bool Follow(const Move& move, int position, Trail& trail) {
    trail.weight += move.weight;
    // Marks stand on the word tape: the input in analysis, else the output.
    const Label mark = kAnalyzing ? move.input : move.output;
    const std::uint16_t here = kAnalyzing ? position : trail.written;
    trail.share_begin = mark == kOpen ? here : trail.share_begin;
    trail.share_end = mark == kClose ? here : trail.share_end;
    if (move.output <= kClose) return true;
    if (move.output == kJoin) {
      return EndPart(position, trail, /*must_be_known=*/trail.altered) &&
             ++trail.part < kMaxParents;
    }
    if (move.output >= kFirstTag) {
      if (EndPart(position, trail, /*must_be_known=*/false)) Finish(move.output, trail);
      return false;
    }
    const char32_t read = IsSilent(move.input) ? 0 : input_[position];
    const char32_t letter = move.output == kOther ? read : static_cast<char32_t>(move.output);
    written_[trail.written++] = letter;
    trail.cursor = lexicon_.Step(trail.cursor, letter);
    trail.altered |= prunes_ & (letter != read);
    const bool endless = move.longest == UINT16_MAX;  // More than a suffix may follow.
    const bool may_guess = (trail.guessed | (trail.altered & endless)) == 0;
    return (may_guess | trail.cursor.alive()) || lexicon_.StartsAWord(Written(trail), {});
  }

  // Of the current part.
  LettersView Written(const Trail& trail) const {
    return {written_ + trail.part_begin, written_ + trail.written};
  }

  bool EndPart(int position, Trail& trail, bool must_be_known) {
    const Entry* entry = lexicon_.Find(Written(trail), trail.cursor);
    if (trail.written == trail.part_begin) return false;
    if (entry != nullptr) {
      __builtin_prefetch(entry);
      lattice_.entries_.push_back(entry);
    } else if (must_be_known || trail.guessed) {
      return false;
    } else {
      trail.known = false;
      trail.guessed =
          prunes_ && trail.share_end > 0 && position > 0 && IsAlphanumeric(input_[position - 1]);
    }
    path_.slots[trail.part] = {
        {trail.part_begin, trail.written}, entry, {trail.share_begin, trail.share_end}};
    trail.cursor = lexicon_.Start();
    trail.part_begin = trail.written;
    trail.share_begin = trail.share_end = 0;
    trail.altered = false;
    return true;
  }

  void Finish(Label tag, const Trail& trail) {
    size_t& size = lattice_.text_size_;
    if (std::cmp_greater_equal(RuleOf(tag), grammar_.rules().size()) || size > kMaxText) return;
    Path& path = lattice_.paths_.emplace_back(path_);
    path.size = trail.part + 1;
    path.rule = RuleOf(tag);
    path.exception = IsException(tag);
    path.known = trail.known;
    path.weight = trail.weight;
    const int offset = static_cast<int>(size);
    for (Output& output : path.slots) {
      output.text = {output.text.begin + offset, output.text.end + offset};
    }
    Letters& text = lattice_.text_;
    if (text.size() < size + trail.written) text.resize(2 * (size + trail.written));
    std::copy_n(written_, trail.written, &text[size]);
    size += trail.written;
  }

  Lattice& lattice_;
  const Grammar& grammar_;
  const Lexicon& lexicon_;
  const char32_t* input_;
  char32_t* written_;
  bool prunes_;
  Path path_;
};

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
