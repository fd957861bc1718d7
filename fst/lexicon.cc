#include "fst/lexicon.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "absl/status/status_macros.h"
#include "text/sections.h"

namespace wordkin {
namespace {

// For Likeness: the logarithms of starting afresh, and of a letter that starts no word.
constexpr double kRestart = -2;
constexpr double kStrangeLetter = -15;

template <class Item>
bool Holds(std::span<const Item> items, const Item* item) {
  return std::greater_equal()(item, items.data()) && std::less()(item, items.data() + items.size());
}

}  // namespace

std::uint32_t Capitals(LettersView letters) {
  std::uint32_t capitals = 0;
  for (size_t i = 0; i < std::min<size_t>(letters.size(), 32); ++i) {
    if (IsUpper(letters[i])) capitals |= 1U << i;
  }
  return capitals;
}

Letters Form::Spell(LettersView folded) const {
  Letters letters(folded);
  for (std::uint32_t rest = capitals; rest != 0; rest &= rest - 1) {
    const size_t at = std::countr_zero(rest);
    if (at < letters.size()) letters[at] = ToUpper(letters[at]);
  }
  return letters;
}

// Indices are checked where they are used: checking them all here would slow every start.
absl::StatusOr<Lexicon> Lexicon::Parse(std::string_view bytes) {
  Lexicon lexicon;
  if (bytes.empty()) return lexicon;
  ABSL_ASSIGN_OR_RETURN(const auto root, TakeArray<std::uint32_t>(bytes));
  if (root.size() != 2) return absl::DataLossError("the lexicon has no start state");
  lexicon.root_ = root[0];
  lexicon.backward_root_ = root[1];
  ABSL_ASSIGN_OR_RETURN(lexicon.arcs_, TakeArray<Arc>(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.entries_, TakeArray<Entry>(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.forms_, TakeArray<Form>(bytes));
  if (bytes.empty()) return lexicon;  // Format version 1 ends here.
  ABSL_ASSIGN_OR_RETURN(lexicon.links_, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.endings_, Endings::Take(bytes));
  return lexicon;
}

Lexicon::Cursor Lexicon::StepWide(Cursor cursor, char32_t letter) const {
  for (const char byte : ToUtf8(LettersView(&letter, 1))) {
    cursor = StepByte(cursor, static_cast<unsigned char>(byte));
  }
  return cursor;
}

Lexicon::Cursor Lexicon::Walk(LettersView folded) const {
  Cursor cursor = Start();
  for (const char32_t letter : folded) cursor = Step(cursor, letter);
  return cursor;
}

Lexicon::Cursor Lexicon::BackwardStart() const {
  Cursor cursor = Start();
  cursor.state = backward_root_;
  return cursor;
}

void Lexicon::WalkBothWays(LettersView folded, const auto& visit) const {
  Cursor forward = Start();
  Cursor backward = BackwardStart();
  for (size_t count = 0; forward.alive || backward.alive; ++count) {
    visit(count, forward, backward);
    if (count == folded.size()) break;
    forward = Step(forward, folded[count]);
    backward = Step(backward, folded[folded.size() - 1 - count]);
  }
}

void Lexicon::CountRelatives(LettersView folded, std::vector<std::uint32_t>& starts,
                             std::vector<std::uint32_t>& ends) const {
  starts.assign(folded.size() + 1, 0);
  ends.assign(folded.size() + 1, 0);
  WalkBothWays(folded, [&](size_t count, const Cursor& forward, const Cursor& backward) {
    starts[count] = forward.longer;
    ends[folded.size() - count] = backward.longer;
  });
}

std::uint32_t Lexicon::CountEnding(LettersView folded) const {
  Cursor cursor = BackwardStart();
  for (const char32_t letter : folded | std::views::reverse) cursor = Step(cursor, letter);
  return cursor.longer;
}

std::pair<size_t, size_t> Lexicon::LongestEdges(LettersView folded) const {
  std::pair<size_t, size_t> sizes;
  WalkBothWays(folded, [&](size_t count, const Cursor& forward, const Cursor& backward) {
    if (forward.at_word) sizes.first = count;
    if (backward.at_word) sizes.second = count;
  });
  return sizes;
}

Letters Lexicon::WordAt(size_t number) const {
  std::string bytes;
  for (size_t at = root_;
       at != 0 && at < arcs_.size() && bytes.size() < size_t{4} * kMaxWordLength;) {
    while (arcs_[at].last == 0 && at + 1 < arcs_.size() && arcs_[at + 1].before <= number) ++at;
    const Arc& arc = arcs_[at];
    bytes += static_cast<char>(arc.byte);
    if (arc.ends_word != 0 && number == arc.before) break;
    number -= arc.before + arc.ends_word;
    at = arc.target;
  }
  return DecodeUtf8(bytes).value_or(Letters());
}

void Lexicon::Enumerate(size_t state, std::string& bytes, size_t& number,
                        absl::FunctionRef<void(LettersView, const Entry&)> visit) const {
  if (state == 0 || bytes.size() == size_t{4} * kMaxWordLength) return;
  for (size_t at = state; at < arcs_.size() && number < entries_.size(); ++at) {
    const Arc& arc = arcs_[at];
    bytes.push_back(static_cast<char>(arc.byte));
    if (arc.ends_word != 0) visit(DecodeUtf8(bytes).value_or(Letters()), entries_[number++]);
    const size_t before = number;
    Enumerate(arc.target, bytes, number, visit);
    bytes.pop_back();
    // In a sound automaton every arc leads to a word.
    if (arc.ends_word == 0 && number == before) number = entries_.size();
    if (arc.last != 0) break;
  }
}

void Lexicon::ForEach(absl::FunctionRef<void(LettersView, const Entry&)> visit) const {
  std::string bytes;
  size_t number = 0;
  Enumerate(root_, bytes, number, visit);
  if (added_ != nullptr) added_->ForEach(visit);
}

double Lexicon::Likeness(LettersView folded) const {
  const auto read = [&](const Cursor& start, const auto& letters) {
    const auto share = [&](const Cursor& cursor) {
      return std::log((cursor.longer + 1.0) / (start.longer + 1.0));
    };
    double total = 0;
    Cursor cursor = start;
    for (const char32_t letter : letters) {
      Cursor next = Step(cursor, letter);
      if (!next.alive) {
        next = Step(start, letter);
        total += share(cursor) + (next.alive ? kRestart : kStrangeLetter);
      }
      cursor = next.alive ? next : start;
    }
    return total + share(cursor);
  };
  return (read(Start(), folded) + read(BackwardStart(), folded | std::views::reverse)) / 2;
}

const Form* Lexicon::Linked(const Form* form, std::uint32_t kind) const {
  if (links_.size() != forms_.size() || !Holds(forms_, form)) return nullptr;
  const std::uint32_t index = (links_[form - forms_.data()] ^ kind) - 1;
  return index < forms_.size() ? &forms_[index] : nullptr;
}

Letters Lexicon::Spelling(const Form& form) const {
  const size_t index = &form - forms_.data();
  const auto next = std::ranges::upper_bound(entries_, index, {}, &Entry::first_form);
  return form.Spell(WordAt(next - entries_.begin() - 1));
}

std::vector<Letters> Lexicon::Commonest(LettersView prefix, size_t count) const {
  const Cursor cursor = Walk(prefix);
  const size_t end = std::min(size_t{cursor.passed} + cursor.longer, entries_.size());
  const auto is_lemma = [](const Form& form) { return form.lists != 0 && form.pos != kName; };
  std::vector<std::pair<int, size_t>> best;  // Minus the frequency, and the word's number.
  for (size_t number = cursor.passed - (cursor.at_word ? 1 : 0); number < end; ++number) {
    const std::pair<int, size_t> found(-entries_[number].frequency, number);
    if (best.size() == count && found > best.back()) continue;
    if (std::ranges::none_of(Forms(&entries_[number]), is_lemma)) continue;
    best.insert(std::ranges::upper_bound(best, found), found);
    if (best.size() > count) best.pop_back();
  }
  std::vector<Letters> words;
  for (const auto& [frequency, number] : best) words.push_back(WordAt(number));
  return words;
}

std::span<const Form> Lexicon::Forms(const Entry* entry) const {
  if (added_ != nullptr && Holds(added_->entries_, entry)) return added_->Forms(entry);
  if (entry == nullptr || size_t{entry->first_form} + entry->forms > forms_.size()) return {};
  return forms_.subspan(entry->first_form, entry->forms);
}

const Form* Lexicon::FindForm(const Entry* entry, LettersView letters) const {
  const std::span<const Form> forms = Forms(entry);
  const auto found = std::ranges::find(forms, Capitals(letters), &Form::capitals);
  return found == forms.end() ? nullptr : &*found;
}

}  // namespace wordkin
