"""German compounds: wordkin against compound-split and wikdict-compound."""

import contextlib
import sqlite3
import statistics
from collections import defaultdict
from pathlib import Path

from . import engine, inputs, measure
from .measure import BUILD, PEER_PYTHON, ROOT, WORK, Bench, Command, Figure

# WikDict's own de.sqlite3 is used if it lies here. No package holds it.
WIKDICT = BUILD / "peers" / "wikdict"
WIKDICT_TABLES = """
CREATE TABLE entry (lexentry, written_rep, part_of_speech);
CREATE TABLE form (lexentry, other_written, tense);
CREATE TABLE rel_importance (written_rep_guess TEXT PRIMARY KEY, rel_score);
"""


def write_wikdict_stand_in(folder: Path) -> None:
    """Our lexicon in WikDict's tables, with frequency for importance."""
    folder.mkdir(parents=True)
    with contextlib.closing(sqlite3.connect(folder / "de.sqlite3")) as database, database:
        database.executescript(WIKDICT_TABLES)
        for row in inputs.read_lexicon("de"):
            word, pos = row["word"], row["pos"].split(" ")[0].replace("name", "properNoun")
            if row["lemma"]:
                database.execute("INSERT INTO form VALUES (?, ?, NULL)", (row["lemma"], word))
            if row["lists"] != "0":
                importance = max(0.1, float(row["frequency"] or 0) / 5)
                database.execute("INSERT INTO entry VALUES (?, ?, ?)", (word, word, pos))
                database.execute("INSERT INTO rel_importance VALUES (?, ?)", (word, importance))


def tools() -> dict[str, Command]:
    script = [PEER_PYTHON, ROOT / "bench/peers/splitters.py"]
    commands = {
        "wordkin": engine.wordkin("retrieve --no-cache"),
        "wordkin `--system fst`": engine.wordkin("retrieve --no-cache --system fst"),
    }
    if measure.has_python_peer("compound-split"):
        commands["compound-split"] = [*script, "compound-split"]
    if measure.has_python_peer("wikdict-compound"):
        folder = WIKDICT if (WIKDICT / "de.sqlite3").exists() else WORK / "wikdict"
        if folder != WIKDICT:
            print(
                "wikdict-compound runs on our lexicon, for lack of build/peers/wikdict/de.sqlite3\n"
            )
        if not folder.exists():
            write_wikdict_stand_in(folder)
        commands["wikdict-compound"] = [*script, "wikdict-compound", folder]
    return commands


def accuracy(command: Command, gold: dict[str, list[list[str]]]) -> list[str]:
    """Letter case is ignored. A head that is split further counts, if its parts spell it."""
    lines = measure.output_of(command, inputs.write_lines("gold", gold)).lower().splitlines()
    found = [(line.split("\t")[1] if "\t" in line else line).split() for line in lines]
    pairs = list(zip(found, gold.values(), strict=True))
    exact = statistics.fmean(parts in rights for parts, rights in pairs)
    head = statistics.fmean(
        any("".join(parts[at:]) == right[-1] for right in rights for at in range(1, len(parts)))
        for parts, rights in pairs
    )
    return [f"{100 * head:.1f}", f"{100 * exact:.1f}"]


def run(bench: Bench) -> None:
    commands = tools()
    gold: dict[str, list[list[str]]] = defaultdict(list)
    test = bench.data / "retrieve/de/test.tsv"
    if test.exists():
        for row in inputs.read_table(test):
            if row["class"] == "compound":
                gold[row["word"]].append(row["parents"].lower().split())
    else:
        measure.skip(f"accuracy on {test}", "bench/run --data DIR")
    nouns = [word for word, pos in inputs.entries(bench.data, "de") if pos == "noun"]
    long_nouns = [word for word in nouns if len(word) > 8 and " " not in word][
        : bench.size(200_000)
    ]
    one = inputs.write_lines("noun", long_nouns[:1])
    scores = {
        name: accuracy(command, gold) if gold else ["", ""] for name, command in commands.items()
    }
    starts = bench.time(commands, one)
    # wikdict-compound is so slow that a fiftieth of the words serves.
    slow = {name: command for name, command in commands.items() if name == "wikdict-compound"}
    whole, steady = {}, {}
    for group, words in (
        ({name: commands[name] for name in commands if name not in slow}, long_nouns),
        (slow, long_nouns[: len(long_nouns) // 50 + 1]),
    ):
        for name, timing in bench.time(group, inputs.write_lines("nouns", words)).items():
            start = starts[name].seconds.median
            whole[name] = timing.seconds.per(len(words) / 1000)
            working = Figure([value - start for value in timing.seconds.values])
            steady[name] = working.per(len(words) / 1000)
    measure.print_header(
        f"{len(long_nouns):,} nouns; {len(gold):,} test compounds",
        *("Head right, %", "Parents right, %", "Thousand words/s", "Without the start"),
        *("wordkin's lead", "Without the start", "One word"),
    )
    for name in commands:
        measure.print_row(
            name,
            *scores[name],
            *(f"{rates[name].median:.1f}" for rates in (whole, steady)),
            *(
                "" if name.startswith("wordkin") else f"{rates['wordkin'] / rates[name]:.1f}"
                for rates in (whole, steady)
            ),
            starts[name].as_start(),
        )
