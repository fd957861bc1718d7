"""Merges word lists and frequencies into the lexicon table that `wordkin pack` reads."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

import sources

WORD = re.compile(r"[^\W\d_]+(?:[-'][^\W\d_]+){0,2}")
MAX_LENGTH = 48


def zipf(frequency: float) -> str:
    """The decimal logarithm of occurrences in a billion tokens."""
    return f"{max(math.log10(frequency) + 9, 0.05):.2f}" if frequency else ""


class Lexicon:
    def __init__(self, language: str, min_case_share: float) -> None:
        """A spelling that no dictionary lists needs `min_case_share` of its word's occurrences."""
        self.min_case_share = min_case_share
        self.lemmas = sources.lemmas(language)
        self.cased = sources.cased_frequencies(language)
        self.folded = sources.folded_frequencies(language)
        self.pos: dict[str, set[str]] = defaultdict(set)
        self.lists: dict[str, int] = defaultdict(int)
        self.next_list = 1
        self.add_list((lemma, "") for lemma in self.lemmas.values())

    def add_list(self, entries: Iterable[tuple[str, str]]) -> None:
        """Adds a dictionary: lemmas, each with a part of speech or an empty string."""
        for word, pos in entries:
            self.lists[word] |= self.next_list
            if pos:
                self.pos[word].add(pos)
        self.next_list *= 2

    def lines(self) -> Iterator[str]:
        in_any_case: dict[str, float] = defaultdict(float)
        for word, frequency in self.cased.items():
            in_any_case[word.lower()] += frequency
        in_any_form: dict[str, float] = defaultdict(float)
        for form, lemma in self.lemmas.items():
            if form != lemma:
                in_any_form[lemma] += self.folded.get(form.casefold(), 0)

        words = set(self.lists)
        words.update(
            word
            for word, frequency in self.cased.items()
            if frequency >= self.min_case_share * in_any_case[word.lower()]
            and not self._is_noise(word)
        )
        covered = {word.casefold() for word in words}
        uncased = self.folded.keys() - covered

        yield "word\tpos\tlists\tfrequency\tcased_frequency\tinflected_frequency\n"
        for word in sorted(words | uncased):
            if len(word) > MAX_LENGTH or not WORD.fullmatch(word):
                continue
            pos = sorted(self.pos.get(word, ()))
            if self._is_inflected(word) or (word in uncased and self._is_inflected(word.title())):
                pos.append("inflected")
            frequencies = (
                self.folded.get(word.casefold(), 0),
                self.cased.get(word, 0),
                in_any_form.get(word, 0),
            )
            cells = (word, " ".join(pos), str(self.lists.get(word, 0)), *map(zipf, frequencies))
            yield "\t".join(cells) + "\n"

    def _is_inflected(self, word: str) -> bool:
        return self.lemmas.get(word, word).lower() != word.lower()

    def _is_noise(self, word: str) -> bool:
        """Shouted or oddly cased tokens that only one corpus has."""
        return not word[1:].islower() and word.casefold() not in self.folded
