"""The benchmarks' inputs. No word of a dev file is among the distinct words."""

import csv
import functools
import itertools
import lzma
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from .measure import BUILD, WORK, Bench, skip

SEED = 4
SLOTS = {"verb": ["AGENT", "RESULT"], "adjective": ["NOMINAL"], "noun": ["RELATION"]}
LANGUAGES = sorted(pack.stem for pack in (BUILD / "packs").glob("*.pack"))


def read_table(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8") as table:
        yield from csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)


def read_lexicon(language: str) -> Iterator[dict[str, str]]:
    return read_table(BUILD / "lexicons" / f"{language}.tsv")


@functools.cache
def entries(data: Path, language: str) -> list[tuple[str, str]]:
    """The words of the lexicon with their parts of speech, rare ones included, in random order."""
    files = [*data.glob(f"*/{language}/*dev.tsv"), *data.glob(f"derive-{language}/dev.tsv")]
    tuned = {row.get(key) for file in files for row in read_table(file) for key in ("word", "base")}
    rows = [(row["word"], row["pos"]) for row in read_lexicon(language) if row["word"] not in tuned]
    random.Random(SEED).shuffle(rows)
    return rows


def write_lines(name: str, lines: Iterable[str]) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / name).open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
    return WORK / name


def count_lines(path: Path) -> int:
    return path.read_bytes().count(b"\n")


def distinct(bench: Bench, language: str, count: int) -> Path:
    """Past the end of the lexicon, new words follow: the start of one and the end of another."""
    known = [word for word, _ in entries(bench.data, language)]
    words = dict.fromkeys(known[:count])
    dice = random.Random(SEED)
    while len(words) < count:
        first, last = dice.choices(known, k=2)
        words[first[: len(first) // 2] + last[len(last) // 2 :]] = None
    return write_lines(f"words-{language}-{count}", dice.sample(list(words), count))


def cells(bench: Bench, language: str, count: int) -> Path:
    rows = entries(bench.data, language)
    lines = (f"{word}\t{slot}" for word, pos in rows for slot in SLOTS.get(pos, []))
    return write_lines(f"cells-{language}-{count}", itertools.islice(lines, count))


def running_text(bench: Bench, language: str, count: int) -> Path | None:
    """The tokens of a treebank, over and over."""
    path = bench.data / "corpora" / f"{language}.conllu.xz"
    if not path.exists():
        skip(f"the treebank {path}", "bench/run --data DIR")
        return None
    with lzma.open(path, "rt", encoding="utf-8") as treebank:
        tokens = [line.split("\t")[1] for line in treebank if line.split("\t")[0].isdigit()]
    return write_lines(f"text-{language}-{count}", itertools.islice(itertools.cycle(tokens), count))
