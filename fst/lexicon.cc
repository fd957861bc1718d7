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
  if (root.size() != 1) return absl::DataLossError("the lexicon has no start state");
  lexicon.root_ = root[0];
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
