"""Merges word lists and frequencies into the lexicon table that `wordkin pack` reads."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

import sources

WORD = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+){0,2}")
MAX_LENGTH = 48
MAX_FORM_LEAD = 10
COMMON = 1e-5
COLUMNS = "word pos lists frequency cased_frequency inflected_frequency lemma standard"


def zipf(frequency: float) -> str:
    """The decimal logarithm of occurrences in a billion tokens."""
    return f"{max(math.log10(frequency) + 9, 0.05):.2f}" if frequency else ""


class Lexicon:
    def __init__(self, language: str, min_case_share: float | None = None) -> None:
        """With `min_case_share`, a corpus that keeps letter case adds spellings: one that no
        dictionary lists needs that share of its word's occurrences."""
        self.min_case_share = min_case_share or 0
        self.lemmas = sources.lemmas(language)
        self.cased = sources.cased_frequencies(language) if min_case_share else {}
        self.folded = sources.folded_frequencies(language)
        self.pos: dict[str, set[str]] = defaultdict(set)
        self.lists: dict[str, int] = defaultdict(int)
        self.standards: dict[str, str] = {}
        self.next_list = 1
        self.add_words(self.lemmas.values())

    def add_list(self, entries: Iterable[tuple[str, str]]) -> None:
        """Adds a dictionary: lemmas, each with a part of speech or an empty string."""
        for word, pos in entries:
            self.lists[word] |= self.next_list
            if pos:
                self.pos[word].add(pos)
        self.next_list *= 2

    def add_words(self, words: Iterable[str]) -> None:
        self.add_list((word, "") for word in words)

    def add_forms(self, forms: Iterable[tuple[str, str]], overrule: bool = False) -> None:
        """Links the inflected forms that a corpus has to their commonest lemmas. With `overrule`,
        earlier sources have no say on these forms."""
        found: dict[str, str] = {}
        for form, lemma in forms:
            if form.casefold() not in self.folded:
                continue
            rival = found.get(form) or (lemma if overrule else self.lemmas.get(form, lemma))
            stays = rival == form or self.frequency(rival) >= self.frequency(lemma)
            found[form] = rival if stays else lemma
        self.lemmas.update(found)

    def frequency(self, word: str) -> float:
        return self.folded.get(word.casefold(), 0)

    def add_variants(self, words: Iterable[str], letter: str, substitute: str) -> None:
        """Links these words, and all forms, to their spellings with `substitute`, unless those
        are words too."""
        standard = set(words)

        def is_free(variant: str, word: str) -> bool:
            """A form of a rarer word gives way."""
            rival = self.lemmas.get(variant, word)
            rarer = self.frequency(rival) <= self.frequency(word)
            return variant not in standard and (rarer or rival not in standard)

        for word in sorted(standard):
            variant = word.replace(letter, substitute)
            if is_free(variant, word):
                self.standards[variant] = word
        for form, lemma in list(self.lemmas.items()):
            variant = form.replace(letter, substitute)
            if variant != form and lemma in standard and form != lemma and is_free(variant, lemma):
                self.lemmas[variant] = lemma

    def guess_pos(self, guess: Callable[[str], str]) -> None:
        """Tags the dictionary words that no source has tagged."""
        for word in self.lists.keys() - self.pos.keys():
            self.pos[word].add(guess(word))

    def tag_names(self) -> None:
        """For languages in which only names start with a capital."""
        for word in self.lists:
            if word[:1].isupper():
                self.pos[word].add("name")

    def lines(self) -> Iterator[str]:
        in_any_form: dict[str, float] = defaultdict(float)
        for form, lemma in self.lemmas.items():
            if form != lemma:
                in_any_form[lemma] += self.frequency(form)
        frequencies = dict(self.folded)
        for variant, word in self.standards.items():
            frequencies[word.casefold()] = max(self.frequency(variant), self.frequency(word))

        words = {*self.lists, *self._corpus_spellings(), *self.standards}
        spellings = Counter(word.casefold() for word in words)
        uncased = self.folded.keys() - spellings.keys()
        words = {w for w in words | uncased if len(w) <= MAX_LENGTH and WORD.fullmatch(w)}

        yield "\t".join(COLUMNS.split()) + "\n"
        for spelling in sorted(words):
            # A variant is as good a word as its standard.
            word = self.standards.get(spelling, spelling)
            pos = sorted(self.pos.get(word, ()))
            lemma = self._lemma(word) or (self._lemma(word.title()) if word in uncased else "")
            # Far commoner than the rest of its paradigm, a form is mostly another word.
            rest = self.frequency(lemma) + in_any_form.get(lemma, 0) - self.frequency(word)
            if lemma and self.frequency(word) > max(MAX_FORM_LEAD * rest, COMMON):
                lemma = ""
            if lemma:
                pos.append("inflected")
            frequency = frequencies.get(word.casefold(), 0)
            only_spelling = not self.cased and spellings[word.casefold()] == 1
            cased = frequency if only_spelling else self.cased.get(word, 0)
            cells = (
                spelling,
                " ".join(pos),
                str(self.lists.get(word, 0)),
                *map(zipf, (frequency, cased, in_any_form.get(word, 0))),
                lemma if lemma in words else "",
                word if word != spelling and word in words else "",
            )
            yield "\t".join(cells) + "\n"

    def _corpus_spellings(self) -> Iterator[str]:
        in_any_case: dict[str, float] = defaultdict(float)
        for word, frequency in self.cased.items():
            in_any_case[word.lower()] += frequency
        for word, frequency in self.cased.items():
            # Shouted or oddly cased tokens that only one corpus has.
            noise = not word[1:].islower() and word.casefold() not in self.folded
            if frequency >= self.min_case_share * in_any_case[word.lower()] and not noise:
                yield word

    def _lemma(self, word: str) -> str:
        """Empty unless the word is an inflected form."""
        lemma = self.lemmas.get(word, word)
        return "" if lemma.lower() == word.lower() else self.standards.get(lemma, lemma)
