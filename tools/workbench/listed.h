// The dictionary words of a lexicon, on which a grammar is tried.
#pragma once

#include <vector>

#include "fst/lattice.h"
#include "fst/lexicon.h"

namespace wordkin {

struct ListedWord {
  Letters letters;
  Letters folded;
  int frequency = 0;
};

// The most frequent first.
std::vector<ListedWord> CommonestWords(const Lexicon& lexicon, size_t most = SIZE_MAX);

// Whether the path takes the folded word back to other words, all from a dictionary.
bool LeadsToListedWords(const Lexicon& lexicon, const Lattice& lattice, const Lattice::Path& path,
                        LettersView word);

}  // namespace wordkin
