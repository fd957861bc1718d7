#include "fst/lexicon.h"

#include <algorithm>

#include "absl/status/status_macros.h"
#include "text/sections.h"

namespace wordkin {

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

void Lexicon::WalkBothWays(LettersView folded, const auto& visit) const {
  Cursor forward = Start();
  Cursor backward = forward;
  backward.state = backward_root_;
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
  if (entry == nullptr || size_t{entry->first_form} + entry->forms > forms_.size()) return {};
  return forms_.subspan(entry->first_form, entry->forms);
}

const Form* Lexicon::FindForm(const Entry* entry, LettersView letters) const {
  const std::span<const Form> forms = Forms(entry);
  const auto found = std::ranges::find(forms, Capitals(letters), &Form::capitals);
  return found == forms.end() ? nullptr : &*found;
}

}  // namespace wordkin
