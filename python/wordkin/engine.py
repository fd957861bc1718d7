"""One language's engine. Each method takes a word, or any iterable of words."""

import itertools
import json
import os
import warnings
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, TypeVar, overload

from .native import PREFIX, native
from .results import Answer, Cell, Tree, read_node

System = Literal["hybrid", "fst", "neural"]
Words = Iterable[str | float | None]  # None and NaN stand for a missing word.
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Result = tuple[Answer, ...] | str  # Or the message of an error.

SYSTEMS = ["hybrid", "fst", "neural"]
PACKS = PREFIX / "share" / "wordkin" / "packs"

_forks = 0  # That lie between the first process and this one.


def _count_fork() -> None:
    global _forks
    _forks += 1


os.register_at_fork(after_in_child=_count_fork)


def languages() -> list[str]:
    """The codes of the built-in packs."""
    return sorted(pack.stem for pack in PACKS.glob("*.pack"))


@dataclass(frozen=True)
class Recipe:
    """All that is needed to open an engine again, in this process or another."""

    language: str
    pack: Path | None
    known: Path | None
    system: System
    lemmas: bool
    min_confidence: float | None
    threads: int
    cache: bool
    core: bool = True


def load(
    language: str,
    *,
    system: System = "hybrid",
    lemmas: bool = False,
    min_confidence: float | None = None,
    known: str | Path | None = None,
    pack: str | Path | None = None,
    threads: int = 0,
    cache: bool = True,
    core: bool = True,
) -> "Engine":
    """Opens a language. The options are those of the command line."""
    if system not in SYSTEMS:
        raise ValueError(f"unknown system {system!r}; the systems are {', '.join(SYSTEMS)}")
    if not 0 <= (min_confidence or 0) <= 1:
        raise ValueError("min_confidence must be from 0 to 1")
    if pack is None and language not in languages():
        raise ValueError(
            f"unknown language {language!r}; the languages are {', '.join(languages())}"
        )
    pack, known = (None if path is None else Path(path).absolute() for path in (pack, known))
    return Engine(
        Recipe(language, pack, known, system, lemmas, min_confidence, threads, cache, core)
    )


def _answers(result: Result) -> tuple[Answer, ...]:
    if isinstance(result, str) or not result:
        raise ValueError(result or "the word is empty")
    return result


def _where_present(
    words: Words, ask: Callable[[tuple[object, ...]], list[Value]]
) -> list[Value | None]:
    listed = list(words)
    results = iter(ask(tuple(itertools.filterfalse(native.is_missing, listed))))
    return [None if native.is_missing(word) else next(results) for word in listed]


class Engine:
    """From `load`. It serves any number of threads, releases the GIL, and survives pickle and fork.

    A bad or empty word raises ValueError. In a batch for `retrieve` or `derive` it gives None, or
    with `top` no answers, and the other words are answered. None and NaN give None in any batch.
    """

    def __init__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._usual = self._settings()
        for caution in self._open(recipe.threads):
            warnings.warn(caution, stacklevel=3)
        self.language = recipe.language
        self.slots = tuple(self._opened.slots())

    def __reduce__(self) -> tuple[Any, ...]:
        return Engine, (self._recipe,)

    def __repr__(self) -> str:
        return f"<wordkin.Engine {self.language}>"

    @overload
    def retrieve(self, words: str, /) -> Answer: ...  # type: ignore[overload-overlap]
    @overload
    def retrieve(self, words: str, /, top: int) -> list[Answer]: ...  # type: ignore[overload-overlap]
    @overload
    def retrieve(self, words: Words, /) -> list[Answer | None]: ...
    @overload
    def retrieve(self, words: Words, /, top: int) -> list[list[Answer]]: ...
    def retrieve(self, words: Words, /, top: int | None = None) -> Any:
        """The best analysis, or a list of up to `top`."""
        if type(words) is str and top is None:
            return self._native.best(words, None, self._usual)

        def ask(new: Sequence[Hashable]) -> list[Result]:
            return self._native.answer(tuple(new), (), self._settings(top))

        keys: list[Hashable] = [words] if isinstance(words, str) else list(words)
        return self._shape(keys, ask, top, isinstance(words, str))

    @overload
    def derive(self, bases: str, /, slot: str) -> Answer: ...  # type: ignore[overload-overlap]
    @overload
    def derive(self, bases: str, /, slot: str, top: int) -> list[Answer]: ...  # type: ignore[overload-overlap]
    @overload
    def derive(self, bases: Words, /, slot: Words) -> list[Answer | None]: ...
    @overload
    def derive(self, bases: Words, /, slot: Words, top: int) -> list[list[Answer]]: ...
    def derive(self, bases: Words, /, slot: Words, top: int | None = None) -> Any:
        """The best word for the slot, or a list of up to `top`. Each base may have its own."""
        if type(bases) is str and type(slot) is str and top is None and slot in self.slots:
            return self._native.best(bases, slot, self._usual)
        words = [bases] if isinstance(bases, str) else list(bases)
        slots = [slot] * len(words) if isinstance(slot, str) else list(slot)
        named = {str(each).upper() for each in set(slots) if not native.is_missing(each)}
        if unknown := named - {each.upper() for each in self.slots}:
            raise ValueError(
                f"unknown slot {min(unknown)!r}; the slots are {', '.join(self.slots)}"
            )

        def ask(new: Sequence[tuple[object, object]]) -> list[Result]:
            its_words, its_slots = zip(*new, strict=True)
            return self._native.answer(its_words, its_slots, self._settings(top))

        return self._shape(list(zip(words, slots, strict=True)), ask, top, isinstance(bases, str))

    @overload
    def paradigm(self, words: str, /) -> list[Cell]: ...  # type: ignore[overload-overlap]
    @overload
    def paradigm(self, words: Words, /) -> list[list[Cell] | None]: ...
    def paradigm(self, words: Words, /) -> Any:
        """A cell for each slot."""
        if isinstance(words, str):
            return self.paradigm([words])[0]
        paradigms = _where_present(words, lambda own: self._native.paradigms(own, self._settings()))
        return [cells and list(itertools.starmap(Cell, cells)) for cells in paradigms]

    @overload
    def tree(self, words: str, /) -> Tree: ...  # type: ignore[overload-overlap]
    @overload
    def tree(self, words: Words, /) -> list[Tree | None]: ...
    def tree(self, words: Words, /) -> Any:
        """The word's ancestors, down to its roots."""
        if isinstance(words, str):
            return self.tree([words])[0]
        trees = _where_present(words, lambda own: self._native.trees(own, self._settings()))
        return [each and Tree(*read_node(json.loads(each[0])), *each[1:]) for each in trees]

    def annotate(
        self,
        forms: Words,
        lemmas: Words | None = None,
        tags: Words | None = None,
    ) -> list[Answer | None]:
        """The tokens of a corpus, as `wordkin annotate` takes them. None for those left alone."""
        words = list(forms)
        columns = ([None] * len(words) if each is None else each for each in (lemmas, tags))

        def ask(new: Sequence[tuple[object, ...]]) -> list[Result]:
            its_forms, its_lemmas, its_tags = zip(*new, strict=True)
            return self._native.annotate(its_forms, its_lemmas, its_tags, self._settings())

        answers: list[Answer | None] = self._shape(list(zip(words, *columns, strict=True)), ask)
        return answers

    def _open(self, threads: int) -> list[str]:
        """Returns what the readers of the files had to say."""
        recipe = self._recipe
        self._opened, cautions = native.Engine.open(
            recipe.pack or PACKS, recipe.language, recipe.known, threads, recipe.cache
        )
        self._forks = _forks
        return cautions

    @property
    def _native(self) -> native.Engine:
        if self._forks != _forks:
            # A fork keeps the locks of other threads, but not those threads, nor the pool's.
            self._opened.abandon()
            self._open(threads=1)
        return self._opened

    def _settings(self, top: int | None = None) -> tuple[int, int, bool, float | None, bool]:
        recipe = self._recipe
        system = SYSTEMS.index(recipe.system)
        return system, top or 1, recipe.lemmas, recipe.min_confidence, recipe.core

    def _shape(
        self,
        keys: list[Key],
        ask: Callable[[Sequence[Key]], list[Result]],
        top: int | None = None,
        one: bool = False,
    ) -> Any:
        """Asks for each key once, and gives the results their public form."""
        if top is not None and not 1 <= top <= 100:
            raise ValueError("top must be from 1 to 100")
        distinct = list(dict.fromkeys(keys))
        results: list[Any] = ask(distinct) if distinct else []
        if len(distinct) < len(keys):
            results = list(map(dict(zip(distinct, results, strict=True)).get, keys))
        if one:
            return _answers(results[0])[0] if top is None else list(_answers(results[0]))
        if top is None:
            return [each[0] if each and type(each) is tuple else None for each in results]
        return [list(each) if type(each) is tuple else [] for each in results]
