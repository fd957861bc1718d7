#include "hybrid/pipeline/casing.h"

#include <algorithm>

namespace wordkin {
namespace {

// A shorter word in capitals that no dictionary has is more likely an acronym.
constexpr size_t kShortestShout = 6;

// A rarer spelling does not overrule the typed one, which may be a word that the lexicon lacks.
constexpr int kTrustedFrequency = 2 * kZipfSteps;

}  // namespace

bool IsName(const Grammar& grammar, const Lexicon& lexicon, const Entry* entry) {
  const Form* upper = FormWithInitial(lexicon, entry, true);
  if (Attestation(upper) == 0) return false;
  if (grammar.CapitalizesNouns()) return (upper->pos & kAnyPos) == kName;
  const Form* lower = FormWithInitial(lexicon, entry, false);
  return Attestation(lower) == 0 || upper->cased_frequency > lower->cased_frequency;
}

void RestoreCase(const Grammar& grammar, const Lexicon& lexicon, const Entry* entry, Word& word) {
  if (Attestation(lexicon.FindForm(entry, word.letters)) > 0) return;
  const bool capitalizes = grammar.CapitalizesNouns();
  const Form* lower = FormWithInitial(lexicon, entry, false);
  const Form* upper = FormWithInitial(lexicon, entry, true);
  const Form* usual = nullptr;
  if (word.casing == Casing::kUpper) {
    usual = Attestation(upper) > Attestation(lower) ? upper : lower;
  } else if (capitalizes == (word.casing == Casing::kLower)) {
    usual = capitalizes ? upper : lower;
    if (usual == nullptr || usual->cased_frequency < kTrustedFrequency) return;
  }
  if (IsListed(usual)) {
    word.letters = usual->Spell(word.folded);
  } else if (word.casing == Casing::kUpper && word.letters.size() >= kShortestShout &&
             std::ranges::all_of(word.letters, IsAlphabetic)) {
    word.letters = word.folded;
    if (capitalizes) word.letters[0] = ToUpper(word.letters[0]);
  }
  word.casing = CasingOf(word.letters);
}

Letters DictionarySpelling(const Grammar& grammar, const Lexicon& lexicon, Word word) {
  Letters typed = word.letters;
  const Entry* entry = lexicon.Find(word.folded);
  RestoreCase(grammar, lexicon, entry, word);
  return IsListed(FormWithInitial(lexicon, entry, word.casing != Casing::kLower)) ? word.letters
                                                                                  : typed;
}

bool IsAdded(const Lexicon& lexicon, const Entry* entry) {
  if (lexicon.added() == nullptr) return false;
  const std::span added = lexicon.added()->entries();
  return !std::less()(entry, added.data()) && std::less()(entry, added.data() + added.size());
}

}  // namespace wordkin
