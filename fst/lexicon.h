// The words of a language: a minimal automaton over their folded spellings, which numbers them, and
// a table of what is known about each.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "fst/endings.h"
#include "fst/pos.h"
#include "text/word.h"

namespace wordkin {

// Frequencies are on the Zipf scale (log10 of occurrences in a billion tokens), in steps of
// 1 / kZipfSteps. Zero means unseen.
inline constexpr int kZipfSteps = 25;

// One spelling of an entry, such as essen or Essen.
struct Form {
  Letters Spell(LettersView folded) const;

  std::uint32_t capitals = 0;  // Bit i: letter i is in upper case.
  PosSet pos = 0;
  std::uint8_t lists = 0;  // One bit for each dictionary that has it as a lemma.
  std::uint8_t cased_frequency = 0;
  std::uint8_t inflected_frequency = 0;  // Of its other inflected forms together.
};

struct Entry {
  std::uint32_t first_form = 0;
  std::uint8_t forms = 0;
  std::uint8_t frequency = 0;
  // How many other entries start and end with this one, as 8 log2(1 + count).
  std::uint8_t starts = 0;
  std::uint8_t ends = 0;
};

// Points into the bytes that it was parsed from. A default one holds no word.
class Lexicon {
 public:
  // A state is a row of arcs, sorted by their byte of UTF-8. State 0 has none.
  struct Arc {
    std::uint32_t byte : 8;
    std::uint32_t target : 24;
    std::uint32_t before : 30;  // Words that leave this state by an earlier arc.
    std::uint32_t ends_word : 1;
    std::uint32_t last : 1;
  };

  // The place that a string of letters leads to.
  struct Cursor {
    std::uint32_t state = 0;
    std::uint32_t passed = 0;  // Words that sort before the string, or equal it.
    std::uint32_t longer = 0;  // Words that start with the string, and go on.
    bool alive = false;        // Some word starts with the string.
    bool at_word = false;
  };

  // For each form: 0, or one more than the index of its lemma or, with this bit, of its standard.
  static constexpr std::uint32_t kVariantLink = 1U << 31;

  static absl::StatusOr<Lexicon> Parse(std::string_view bytes);

  // The entries of `added` take the place of this one's in lookups by word; cursors and counts do
  // not see them. It must outlive this lexicon.
  void Extend(const Lexicon& added) { added_ = &added; }

  bool empty() const { return entries_.empty(); }
  std::span<const Entry> entries() const { return entries_; }

  Cursor Start() const {
    return {.state = root_, .longer = static_cast<std::uint32_t>(entries_.size()), .alive = true};
  }
  Cursor Step(Cursor cursor, char32_t letter) const {
    if (letter < 0x80) return StepByte(cursor, letter);
    if (letter >= 0x800) return StepWide(cursor, letter);
    return StepByte(StepByte(cursor, 0xC0 | (letter >> 6)), 0x80 | (letter & 0x3F));
  }
  Cursor Walk(LettersView folded) const;

  // Sets `starts[i]` to the number of words that start with the letters before position i, and
  // `ends[i]` to the number that end with those from i on. A word does not count for itself.
  void CountRelatives(LettersView folded, std::vector<std::uint32_t>& starts,
                      std::vector<std::uint32_t>& ends) const;

  // The number of words that end with these letters, and go on.
  std::uint32_t CountEnding(LettersView folded) const;

  // The size of the longest word that `folded` starts with, and of the longest that it ends with.
  std::pair<size_t, size_t> LongestEdges(LettersView folded) const;

  // The `count` most frequent dictionary words that start with `prefix`, folded.
  std::vector<Letters> Commonest(LettersView prefix, size_t count) const;

  // Null unless the cursor is at the end of a word.
  const Entry* EntryAt(const Cursor& cursor) const {
    return cursor.at_word && cursor.passed - 1 < entries_.size() ? &entries_[cursor.passed - 1]
                                                                 : nullptr;
  }
  const Entry* Find(LettersView folded) const { return Find(folded, Walk(folded)); }
  // Each takes the cursor that `folded` leads to.
  const Entry* Find(LettersView folded, const Cursor& cursor) const {
    const Entry* added = added_ == nullptr ? nullptr : added_->Find(folded);
    return added != nullptr ? added : EntryAt(cursor);
  }
  bool StartsAWord(LettersView folded, const Cursor& cursor) const {
    return cursor.alive || (added_ != nullptr && added_->Walk(folded).alive);
  }

  // In alphabetical order, added words last. The letters are folded.
  void ForEach(absl::FunctionRef<void(LettersView, const Entry&)> visit) const;

  // Empty for null.
  std::span<const Form> Forms(const Entry* entry) const;
  // The form spelt exactly so, or null.
  const Form* FindForm(const Entry* entry, LettersView letters) const;

  // The dictionary form of an inflected one, and the standard spelling of a variant (Straße for
  // Strasse). Each is null for any other form, and for null.
  const Form* Lemma(const Form* form) const { return Linked(form, 0); }
  const Form* Standard(const Form* form) const { return Linked(form, kVariantLink); }
  // Of a form that one of those two returned, in its own letter case.
  Letters Spelling(const Form& form) const;

  const Endings& endings() const { return endings_; }

  // How likely the letters are as a run of this lexicon's beginnings and ends of words: a natural
  // logarithm, for comparing languages.
  double Likeness(LettersView folded) const;

 private:
  Cursor BackwardStart() const;
  const Form* Linked(const Form* form, std::uint32_t kind) const;
  void Enumerate(size_t state, std::string& bytes, size_t& number,
                 absl::FunctionRef<void(LettersView, const Entry&)> visit) const;
  // Calls visit(count, forward, backward) after reading each count of letters from either end.
  void WalkBothWays(LettersView folded, const auto& visit) const;
  Cursor StepByte(const Cursor& cursor, std::uint32_t byte) const {
    for (size_t at = cursor.state; at != 0 && at < arcs_.size(); ++at) {
      const Arc& arc = arcs_[at];
      if (arc.byte == byte) {
        const std::uint32_t skipped = arc.before + arc.ends_word;
        const std::uint32_t end =
            arc.last != 0 || at + 1 == arcs_.size() ? cursor.longer : arcs_[at + 1].before;
        return {arc.target, cursor.passed + skipped, end - skipped, true, arc.ends_word != 0};
      }
      if (arc.byte > byte || arc.last != 0) break;
    }
    return {};
  }
  Letters WordAt(size_t number) const;
  Cursor StepWide(Cursor cursor, char32_t letter) const;

  std::span<const Arc> arcs_;
  std::span<const Entry> entries_;
  std::span<const Form> forms_;
  std::span<const std::uint32_t> links_;
  Endings endings_;
  const Lexicon* added_ = nullptr;
  std::uint32_t root_ = 0;
  std::uint32_t backward_root_ = 0;  // Of a second automaton, which reads words from their end.
};

// The capitals among the first 32 letters, as in Form.
std::uint32_t Capitals(LettersView letters);

}  // namespace wordkin
