"""Readers for the packages that several recipes use."""

import gzip
import json
import math
import sys
from importlib import resources
from pathlib import Path
from typing import Any

import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory


def spacy_table(name: str) -> Any:
    path = resources.files("spacy_lookups_data") / "data" / f"{name}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))


def cased_frequencies(language: str) -> dict[str, float]:
    """Relative frequencies of tokens in their own letter case."""
    return {word: math.exp(log) for word, log in spacy_table(f"{language}_lexeme_prob").items()}


def folded_frequencies(language: str) -> dict[str, float]:
    """Relative frequencies of tokens after `str.casefold`, which turns ß into ss."""
    return wordfreq.get_frequency_dict(language, "large")


def hunspell_words(name: str) -> list[str]:
    """The stems of a Hunspell dictionary, without their flags."""
    path = Path(sys.prefix) / "share" / "hunspell_dictionaries" / f"{name}.dic"
    return [line.split("/")[0].strip() for line in path.read_text("utf-8").splitlines()[1:]]


def lemmas(language: str) -> dict[str, str]:
    """The lemma of each inflected form."""
    return dict(DefaultDictionaryFactory().get_dictionary(language).items())
