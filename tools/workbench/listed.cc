#include "tools/workbench/listed.h"

#include <algorithm>

#include "hybrid/pipeline/casing.h"

namespace wordkin {

std::vector<ListedWord> CommonestWords(const Lexicon& lexicon, size_t most) {
  std::vector<ListedWord> words;
  lexicon.ForEach([&](LettersView folded, const Entry& entry) {
    const Form* best = nullptr;
    for (const Form& form : lexicon.Forms(&entry)) {
      if (IsListed(&form) && lexicon.Standard(&form) == nullptr &&
          Attestation(&form) > Attestation(best))
        best = &form;
    }
    if (best != nullptr) words.push_back({best->Spell(folded), Letters(folded), entry.frequency});
  });
  std::ranges::stable_sort(words, std::greater(), &ListedWord::frequency);
  words.resize(std::min(most, words.size()));
  return words;
}

bool LeadsToListedWords(const Lexicon& lexicon, const Lattice& lattice, const Lattice::Path& path,
                        LettersView word) {
  return path.known && std::ranges::all_of(path.outputs(), [&](const Lattice::Output& parent) {
           const std::span<const Form> forms = lexicon.Forms(parent.entry);
           const auto listed =
               std::ranges::count_if(forms, [](const Form& form) { return IsListed(&form); });
           // The word itself counts only in a second spelling (essen, Essen).
           return listed > (lattice.Spelling(parent) == word ? 1 : 0);
         });
}

}  // namespace wordkin
