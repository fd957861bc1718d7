"""The spaCy component `wordkin`, which sets `token._.parents` and `token._.word_class`.

Both are None for a token that is left alone. It uses the lemmas and parts of speech of the
components before it, where there are any.
"""

import functools
import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from .engine import Engine, load

# On import, so that they exist in each process that unpickles the component.
for _name in "parents", "word_class":
    if not Token.has_extension(_name):
        Token.set_extension(_name, default=None)


class WordFormation:
    """It holds the bytes of its known words, so a saved pipeline does not need their file."""

    def __init__(self, language: str, known: str | None, min_confidence: float, core: bool) -> None:
        self._load = functools.partial(load, language, min_confidence=min_confidence, core=core)
        self._path = known
        self._known: bytes | None = None
        self._engine: Engine | None = None
        # A pipeline that is being loaded gets its words next, and the file may be long gone.
        if known is None or os.path.exists(known):
            self._read()

    @property
    def engine(self) -> Engine:
        return self._engine or self._read()

    def _read(self) -> Engine:
        self._known = None if self._path is None else Path(self._path).read_bytes()
        self._engine = self._load(known=self._path)
        return self._engine

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        if self._engine is None:
            self._read()
        return self._known or b""

    def from_bytes(self, known: bytes, *, exclude: Iterable[str] = ()) -> "WordFormation":
        if known:
            # It has no name, and stays open for an engine that opens again after a fork.
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            self._file.write(known)
            self._path = f"/proc/self/fd/{self._file.fileno()}"
            self._read()
        return self

    def to_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).write_bytes(self.to_bytes())

    def from_disk(self, path: str | Path, *, exclude: Iterable[str] = ()) -> "WordFormation":
        return self.from_bytes(Path(path).read_bytes()) if os.path.exists(path) else self

    def __getstate__(self) -> dict[str, object]:
        return {"_load": self._load, "_known": self.to_bytes(), "_path": None, "_engine": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.from_bytes(state["_known"])

    def __call__(self, doc: Doc) -> Doc:
        forms, lemmas = [token.text for token in doc], [token.lemma_ for token in doc]
        answers = self.engine.annotate(forms, lemmas, [token.pos_ for token in doc])
        for token, answer in zip(doc, answers, strict=True):
            # A list, because a Doc that is saved or sent to another process returns one.
            token._.parents = answer and list(answer.parents)
            token._.word_class = answer and answer.word_class
        return doc


def make_component(
    nlp: Language,
    name: str,
    language: str | None,
    known: str | None,
    min_confidence: float,
    core: bool,
) -> WordFormation:
    return WordFormation(language or nlp.lang, known, min_confidence, core)


Language.factory(
    "wordkin",
    default_config={"language": None, "known": None, "min_confidence": 0.0, "core": True},
    assigns=["token._.parents", "token._.word_class"],
    func=make_component,
)
