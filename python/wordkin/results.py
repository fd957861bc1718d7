"""What an engine returns. native.cc fills Part and Answer by position."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

WordClass = Literal["compound", "derivative", "unmotivated"]


class Part(NamedTuple):
    """A parent, and its share of the word in code points: word[start:end]."""

    word: str
    pos: str | None
    start: int
    end: int
    linker: str


class Answer(NamedTuple):
    """A word and its parents. `retrieve` finds the parents, and `derive` the word."""

    word: str
    parents: tuple[str, ...]
    word_class: WordClass
    rule: str
    confidence: float
    lemma: str
    pos: str | None
    parts: tuple[Part, ...]
    core: bool = False


class Cell(NamedTuple):
    """One slot of a paradigm. A gap has no answer."""

    slot: str
    status: Literal["attested", "possible", "gap"]
    answer: Answer | None


@dataclass(frozen=True)
class Node:
    """A word with its ancestors."""

    word: str
    word_class: WordClass
    rule: str
    confidence: float
    parents: tuple["Node", ...]

    @property
    def roots(self) -> list[str]:
        return [root for parent in self.parents for root in parent.roots] or [self.word]


def read_node(json: Any) -> tuple[str, WordClass, str, float, tuple[Node, ...]]:
    parents = tuple(Node(*read_node(parent)) for parent in json["parents"])
    return json["word"], json["class"], json["rule"], json["confidence"], parents


@dataclass(frozen=True)
class Tree(Node):
    """The top of a tree, which prints as an outline and draws itself in a notebook."""

    text: str = field(repr=False)
    svg: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.svg
