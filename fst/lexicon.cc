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
  ABSL_ASSIGN_OR_RETURN(lexicon.graph_, WordGraph::Take(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.entries_, TakeArray<Entry>(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.forms_, TakeArray<Form>(bytes));
  if (bytes.empty()) return lexicon;  // It has no links.
  ABSL_ASSIGN_OR_RETURN(lexicon.links_, TakeArray<std::uint32_t>(bytes));
  ABSL_ASSIGN_OR_RETURN(lexicon.lemma_guesser_, LemmaGuesser::Take(bytes));
  return lexicon;
}

const Entry* Lexicon::FindOwn(LettersView folded) const { return EntryAt(Walk(folded)); }
bool Lexicon::StartsOwn(LettersView folded) const { return Walk(folded).alive(); }

std::uint32_t Lexicon::CountEnding(LettersView folded) const {
  Cursor cursor = graph_.BackwardStart();
  for (const char32_t letter : folded | std::views::reverse) cursor = Step(cursor, letter);
  return Longer(cursor);
}

size_t Lexicon::LongestWord(Cursor cursor, const auto& letters) const {
  size_t longest = 0;
  for (size_t count = 1; count <= letters.size() && cursor.state != 0; ++count) {
    cursor = Step(cursor, letters[count - 1]);
    longest = cursor.at_word() ? count : longest;
  }
  return longest;
}

size_t Lexicon::LongestStart(LettersView folded) const { return LongestWord(Start(), folded); }

size_t Lexicon::LongestEnd(LettersView folded) const {
  return LongestWord(graph_.BackwardStart(), folded | std::views::reverse);
}

void Lexicon::ForEach(absl::FunctionRef<void(LettersView, const Entry&)> visit) const {
  auto entry = entries_.begin();
  graph_.ForEach(entries_.size(), [&](LettersView folded) { visit(folded, *entry++); });
  if (added_ != nullptr) added_->ForEach(visit);
}

double Lexicon::Likeness(LettersView folded) const {
  const auto read = [&](const Cursor& start, const auto& letters) {
    const auto share = [&](const Cursor& cursor) {
      return std::log((Longer(cursor) + 1.0) / (Longer(start) + 1.0));
    };
    double total = 0;
    Cursor cursor = start;
    for (const char32_t letter : letters) {
      Cursor next = Step(cursor, letter);
      if (!next.alive()) {
        next = Step(start, letter);
        total += share(cursor) + (next.alive() ? kRestart : kStrangeLetter);
      }
      cursor = next.alive() ? next : start;
    }
    return total + share(cursor);
  };
  return (read(Start(), folded) + read(graph_.BackwardStart(), folded | std::views::reverse)) / 2;
}

Letters Lexicon::Spelling(const Form& form, const Entry* near) const {
  constexpr size_t kReach = 16;
  const size_t index = &form - forms_.data();
  std::span<const Entry> range = entries_;
  if (Holds(entries_, near)) {
    const size_t at = near - entries_.data();
    const size_t begin = at - std::min(at, kReach);
    const auto around = entries_.subspan(begin, std::min(2 * kReach, entries_.size() - begin));
    if (around.front().first_form <= index && index < around.back().first_form) range = around;
  }
  const auto next = std::ranges::upper_bound(range, index, {}, &Entry::first_form);
  Letters folded;
  graph_.Complete(Start(), std::to_address(next) - entries_.data() - 1, folded);
  return form.Spell(folded);
}

absl::InlinedVector<const Entry*, 8> Lexicon::Commonest(Cursor prefix, size_t count) const {
  absl::InlinedVector<const Entry*, 8> best;
  const size_t end = std::min(size_t{prefix.passed()} + Longer(prefix), entries_.size());
  const auto is_lemma = [](const Form& form) { return form.lists != 0 && form.pos != kName; };
  int least = 0;
  for (size_t number = prefix.passed() - (prefix.at_word() ? 1 : 0); number < end; ++number) {
    const Entry* entry = &entries_[number];
    if (entry->frequency < least || std::ranges::none_of(Forms(entry), is_lemma)) continue;
    best.insert(std::ranges::upper_bound(best, entry->frequency, std::greater(), &Entry::frequency),
                entry);
    if (best.size() > count) best.pop_back();
    if (best.size() == count) least = best.back()->frequency + 1;
  }
  return best;
}

const Form* Lexicon::FindForm(const Entry* entry, LettersView letters) const {
  const std::span<const Form> forms = Forms(entry);
  const auto found = std::ranges::find(forms, Capitals(letters), &Form::capitals);
  return found == forms.end() ? nullptr : &*found;
}

}  // namespace wordkin
