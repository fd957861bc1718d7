from pathlib import Path
from typing import Literal

from .results import Answer

version: str

_Settings = tuple[int, int, bool, float | None, bool]
_Texts = tuple[object, ...]  # Each is a string or missing, or else a TypeError is raised.
_Results = list[tuple[Answer, ...] | str]
_Status = Literal["attested", "possible", "gap"]

def is_missing(value: object, /) -> bool: ...

class Engine:
    @staticmethod
    def open(
        packs: Path, language: str, known: Path | None, threads: int, cache: bool, /
    ) -> tuple[Engine, list[str]]: ...
    def slots(self) -> list[str]: ...
    def answer(self, words: _Texts, slots: _Texts, settings: _Settings, /) -> _Results: ...
    def best(self, word: str, slot: str | None, settings: _Settings, /) -> Answer: ...
    def annotate(
        self, forms: _Texts, lemmas: _Texts, tags: _Texts, settings: _Settings, /
    ) -> _Results: ...
    def paradigms(
        self, words: _Texts, settings: _Settings, /
    ) -> list[list[tuple[str, _Status, Answer | None]]]: ...
    def trees(self, words: _Texts, settings: _Settings, /) -> list[tuple[str, str, str]]: ...
    def abandon(self) -> None: ...
