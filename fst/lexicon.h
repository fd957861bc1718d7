// The words of a language: automata over their folded spellings, which number them, and a table of
// what is known about each.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "fst/lemma_guesser.h"
#include "fst/pos.h"
#include "fst/word_graph.h"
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
  using Cursor = WordGraph::Cursor;

  // For each form: 0, or one more than the index of its lemma or, with this bit, of its standard.
  static constexpr std::uint32_t kVariantLink = 1U << 31;

  static absl::StatusOr<Lexicon> Parse(std::string_view bytes);

  // The entries of `added` take the place of this one's in lookups by word; cursors and counts do
  // not see them. It must outlive this lexicon.
  void Extend(const Lexicon& added) { added_ = &added; }

  const Lexicon* added() const { return added_; }

  bool empty() const { return entries_.empty(); }
  std::span<const Entry> entries() const { return entries_; }

  Cursor Start() const { return graph_.Start(); }
  Cursor Step(Cursor cursor, char32_t letter) const { return graph_.Step(cursor, letter); }
  Cursor Walk(LettersView folded) const { return Walk(Start(), folded); }
  Cursor Walk(Cursor cursor, LettersView folded) const {
    for (const char32_t letter : folded) {
      if (cursor.state == 0) return {};
      cursor = Step(cursor, letter);
    }
    return cursor;
  }
  // The number of words that start with the cursor's letters, and go on.
  std::uint32_t Longer(Cursor cursor) const { return graph_.Longer(cursor); }

  // The number of words that end with these letters, and go on.
  std::uint32_t CountEnding(LettersView folded) const;

  // The size of the longest word that `folded` starts with, and of the longest that it ends with.
  size_t LongestStart(LettersView folded) const;
  size_t LongestEnd(LettersView folded) const;

  // The `count` most frequent dictionary words that start with the letters that lead to `prefix`.
  absl::InlinedVector<const Entry*, 8> Commonest(Cursor prefix, size_t count) const;
  // Appends the letters that one of those has after the prefix.
  void Complete(Cursor prefix, const Entry& entry, Letters& folded) const {
    graph_.Complete(prefix, &entry - entries_.data(), folded);
  }

  // Null unless the cursor is at the end of a word.
  const Entry* EntryAt(Cursor cursor) const {
    const std::uint32_t number = cursor.passed() - 1;
    return cursor.at_word() && number < entries_.size() ? &entries_[number] : nullptr;
  }
  const Entry* Find(LettersView folded) const { return Find(folded, Walk(folded)); }
  // Each takes the cursor that `folded` leads to.
  const Entry* Find(LettersView folded, Cursor cursor) const {
    const Entry* added = added_ == nullptr ? nullptr : added_->FindOwn(folded);
    return added != nullptr ? added : EntryAt(cursor);
  }
  bool StartsAWord(LettersView folded, Cursor cursor) const {
    return cursor.alive() || (added_ != nullptr && added_->StartsOwn(folded));
  }
  // Starts to load what Forms, Lemma and Standard will read for this entry.
  void Prefetch(const Entry& entry) const {
    if (entry.first_form >= std::min(forms_.size(), links_.size())) return;
    __builtin_prefetch(&forms_[entry.first_form]);
    __builtin_prefetch(&links_[entry.first_form]);
  }

  // In alphabetical order, added words last. The letters are folded.
  void ForEach(absl::FunctionRef<void(LettersView, const Entry&)> visit) const;

  // Empty for null.
  std::span<const Form> Forms(const Entry* entry) const {
    const Lexicon& owner = added_ != nullptr && Holds(added_->entries_, entry) ? *added_ : *this;
    if (entry == nullptr || size_t{entry->first_form} + entry->forms > owner.forms_.size())
      return {};
    return owner.forms_.subspan(entry->first_form, entry->forms);
  }
  // The form spelt exactly so, or null.
  const Form* FindForm(const Entry* entry, LettersView letters) const;

  // The dictionary form of an inflected one, and the standard spelling of a variant (Straße for
  // Strasse). Each is null for any other form, and for null.
  const Form* Lemma(const Form* form) const { return Linked(form, 0); }
  const Form* Standard(const Form* form) const { return Linked(form, kVariantLink); }
  // Of a form that one of those two returned, in its own letter case.
  // An entry that sorts near it, such as the one that links to it, shortens the search.
  Letters Spelling(const Form& form, const Entry* near = nullptr) const;

  const WordGraph& graph() const { return graph_; }
  const LemmaGuesser& lemma_guesser() const { return lemma_guesser_; }

  // How likely the letters are as a run of this lexicon's beginnings and ends of words: a natural
  // logarithm, for comparing languages.
  double Likeness(LettersView folded) const;

 private:
  template <class Item>
  static bool Holds(std::span<const Item> items, const Item* item) {
    return std::greater_equal()(item, items.data()) &&
           std::less()(item, items.data() + items.size());
  }

  const Form* Linked(const Form* form, std::uint32_t kind) const {
    if (links_.size() != forms_.size() || !Holds(forms_, form)) return nullptr;
    const std::uint32_t index = (links_[form - forms_.data()] ^ kind) - 1;
    return index < forms_.size() ? &forms_[index] : nullptr;
  }
  const Entry* FindOwn(LettersView folded) const;
  bool StartsOwn(LettersView folded) const;
  size_t LongestWord(Cursor cursor, const auto& letters) const;

  std::span<const Entry> entries_;
  std::span<const Form> forms_;
  std::span<const std::uint32_t> links_;
  LemmaGuesser lemma_guesser_;
  const Lexicon* added_ = nullptr;
  WordGraph graph_;
};

// The capitals among the first 32 letters, as in Form.
std::uint32_t Capitals(LettersView letters);

}  // namespace wordkin
