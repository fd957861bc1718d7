"""German: no source tags verbs or adjectives, so their inflected forms tell them apart."""

import csv
from collections.abc import Iterator
from importlib import resources

import sources
from lexicon import Lexicon

NAME_TAGS = {"Toponym", "Vorname", "Nachname", "Eigenname"}


def nouns() -> Iterator[tuple[str, str]]:
    with (resources.files("german_nouns") / "nouns.csv").open(encoding="utf-8") as table:
        for lemma, tags, *_ in csv.reader(table):
            if "Substantiv" in tags:
                yield lemma, "name" if NAME_TAGS.intersection(tags.split(",")) else "noun"


def guess_pos(word: str, lemmas: dict[str, str]) -> str:
    if word[:1].isupper():
        return "noun"
    stems = (word, word.removesuffix("e"), word[:-2] + word[-1:])
    if any(stem + "em" in lemmas and stem + "er" in lemmas for stem in stems):
        return "adjective"
    return "verb" if word.endswith(("en", "eln", "ern", "tun", "sein")) else "other"


def build() -> Lexicon:
    # Two spellings are often two words (null, Null), so the rarer one counts too.
    lexicon = Lexicon("de", min_case_share=0.33)
    lexicon.add_list(nouns())
    lexicon.add_list((lemma, "") for lemma in sources.spacy_table("de_lemma_lookup").values())
    for word in lexicon.lists:
        if word not in lexicon.pos:
            lexicon.pos[word].add(guess_pos(word, lexicon.lemmas))
    return lexicon
