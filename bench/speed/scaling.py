"""The other commands, at a usual size and at ten times that."""

import itertools
import shutil
from collections.abc import Callable
from pathlib import Path

from . import engine, inputs, measure
from .measure import NOTHING, ROOT, WORDKIN, WORK, Bench, Command

RELATIONS = {"paradigm": 500, "tree": 10_000, "network": 10_000, "family": 1000}
MANIFEST = """language = "en"
grammar = "en.rules"
induced = "induced.rules"
folds = 2
network_epochs = 4
[train]
"./train.tsv" = 1
"""

Job = tuple[Command, Path]


def grammar(bench: Bench, count: int) -> Job:
    """The German grammar, and this many more rules, each with a suffix of its own."""
    words = (word for word, _ in inputs.entries(bench.data, "de") if word.isascii())
    suffixes = dict.fromkeys(word[-4:] for word in words if word[-4:].isalpha() and word.islower())
    rules = (
        f'rule more-{suffix}: any -> any\n  form STEM -e? +"{suffix}"\n  spell maybe umlaut'
        for suffix in itertools.islice(suffixes, count)
    )
    more = inputs.write_lines("more.rules", rules)
    return [WORDKIN, "grammar", "test", ROOT / "grammars/de/de.rules", more], NOTHING


def training(bench: Bench, count: int) -> Job:
    """An English pack with no lexicon, from this many pairs, for four epochs and two folds."""
    folder = WORK / "training"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    shutil.copy(ROOT / "grammars/en/en.rules", folder)
    (folder / "pack.toml").write_text(MANIFEST)
    header, *rows = (bench.data / "retrieve/en/train.tsv").read_text("utf-8").splitlines()
    inputs.write_lines("training/train.tsv", [header, *rows[:: max(1, len(rows) // count)][:count]])
    return [WORDKIN, "train", folder], NOTHING


def print_growth(bench: Bench, name: str, usual: int, job: Callable[[Bench, int], Job]) -> None:
    timings = []
    for count in bench.size(usual), 10 * bench.size(usual):
        command, source = job(bench, count)
        timings.append(bench.time({"": command}, source, rounds=1)[""])
    cells = (f"{timing.seconds:.2f} s, {timing.megabytes:.0f} MB" for timing in timings)
    growth = timings[1].seconds / timings[0].seconds
    measure.print_row(name, f"{bench.size(usual):,}", *cells, f"{growth:.1f}")


def relation(name: str) -> Callable[[Bench, int], Job]:
    return lambda bench, count: (engine.wordkin(name), inputs.distinct(bench, "de", count))


def run(bench: Bench) -> None:
    has_pairs = (bench.data / "retrieve/en/train.tsv").exists()
    if not has_pairs:
        measure.skip(f"training on {bench.data}", "bench/run --data DIR")
    measure.print_header("One run each", "Usual size", "At that", "At ten times", "Growth")
    for name, words in RELATIONS.items():
        print_growth(bench, f"`{name}`, German words", words, relation(name))
    print_growth(bench, "`grammar test`, rules added to the German ones", 150, grammar)
    if has_pairs:
        print_growth(bench, "`train`, English pairs", 1000, training)
