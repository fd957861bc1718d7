// Letter case: which spelling a word has in the lexicon, whatever way it was typed.
#pragma once

#include "fst/grammar.h"
#include "fst/lexicon.h"

namespace wordkin {

// Dictionaries count for more than corpora.
inline int Attestation(const Form* form) {
  return form == nullptr ? 0 : (form->lists != 0 ? 256 : 0) + form->cased_frequency;
}

// The best attested spelling whose first letter is in this case, or else one of unknown case. Null
// if there is neither.
inline const Form* FormWithInitial(const Lexicon& lexicon, const Entry* entry, bool upper) {
  const Form* best = nullptr;
  for (const Form& form : lexicon.Forms(entry)) {
    if (((form.capitals & 1) != 0) != upper && Attestation(&form) > 0) continue;
    if (best == nullptr || Attestation(&form) > Attestation(best)) best = &form;
  }
  return best;
}

inline bool IsListed(const Form* form) { return form != nullptr && form->lists != 0; }

// Whether the entry, written with a capital, is above all a name.
bool IsName(const Grammar& grammar, const Lexicon& lexicon, const Entry* entry);

// Undoes shouting (HAUSTÜR), a missing capital where the language capitalises nouns (haustür),
// and a capital from the start of a sentence where it does not (Kindness). `entry` is the word's.
void RestoreCase(const Grammar& grammar, const Lexicon& lexicon, const Entry* entry, Word& word);

// The word in its restored letter case, if a dictionary has it so, and otherwise as it is.
Letters DictionarySpelling(const Grammar& grammar, const Lexicon& lexicon, Word word);

// Whether the entry is one of the user's known words.
bool IsAdded(const Lexicon& lexicon, const Entry* entry);

}  // namespace wordkin
