#include "hybrid/pipeline/proposals.h"

#include <algorithm>
#include <ranges>

#include "hybrid/pipeline/casing.h"

namespace wordkin {
namespace {

constexpr size_t kLongestLinker = 4;
constexpr size_t kLongestAffix = 12;

bool AreWellFormed(const Query& query, std::span<const OutputPart> parts) {
  if (query.task != Vocabulary::kRetrieve) return parts.size() <= 1;
  size_t letters = parts.size() == 1 ? kLongestAffix : kLongestLinker * (parts.size() - 1);
  for (const OutputPart& part : parts) letters += part.letters.size();
  const bool leaves_out = !parts.empty() && parts.back().last && letters < query.folded.size();
  return !leaves_out && parts.size() <= kMaxParents &&
         std::ranges::all_of(parts, [&](const OutputPart& part) {
           if (part.letters == query.folded) return parts.size() == 1;
           return std::ranges::none_of(part.letters, IsSpace);
         });
}

}  // namespace

bool IsWellFormed(const Query& query, LettersView output) {
  return AreWellFormed(query, SplitOutput(output));
}

Constraint InLexicon(const Grammar& grammar, const Lexicon& lexicon) {
  return [&grammar, &lexicon](const Query& query, LettersView output) {
    const OutputParts parts = SplitOutput(output);
    const auto is_lost = [&](char32_t letter) {
      return grammar.LabelOf(letter) == kOther && IsAlphabetic(letter) &&
             output.find(letter) == LettersView::npos;
    };
    if (!parts.empty() && parts.back().last && std::ranges::any_of(query.folded, is_lost))
      return false;
    if (lexicon.empty()) return AreWellFormed(query, parts);
    const auto listed = [&](const OutputPart& part) {
      const Lexicon::Cursor cursor = lexicon.Walk(part.letters);
      if (!part.whole) return lexicon.StartsAWord(part.letters, cursor);
      const bool upper = (query.casing != Casing::kLower) != part.other_case;
      return IsListed(FormWithInitial(lexicon, lexicon.Find(part.letters, cursor), upper));
    };
    // What stands before a hyphen is a parent, unless a rule knows it for a prefix.
    const auto hyphenated = [](LettersView letters) {
      return letters.find('-') != LettersView::npos;
    };
    if (query.task == Vocabulary::kRetrieve && parts.size() == 1 && parts[0].last &&
        hyphenated(query.folded) && !hyphenated(parts[0].letters)) {
      return false;
    }
    return std::ranges::all_of(parts | std::views::reverse, listed) && AreWellFormed(query, parts);
  };
}

}  // namespace wordkin
