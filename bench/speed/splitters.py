"""The commands of other tools that split compounds."""

import contextlib
import sqlite3
from pathlib import Path

from . import inputs, measure
from .measure import BUILD, PEER_PYTHON, ROOT, WORK, Command

# WikDict's own LANG.sqlite3 is used if it lies here. No package holds it.
WIKDICT = BUILD / "peers" / "wikdict"
WIKDICT_TABLES = """
CREATE TABLE entry (lexentry, written_rep, part_of_speech);
CREATE TABLE form (lexentry, other_written, tense);
CREATE TABLE rel_importance (written_rep_guess TEXT PRIMARY KEY, rel_score);
"""


def write_wikdict_stand_in(language: str, folder: Path) -> None:
    """Our lexicon in WikDict's tables, with frequency for importance."""
    folder.mkdir(parents=True, exist_ok=True)
    with contextlib.closing(sqlite3.connect(folder / f"{language}.sqlite3")) as database, database:
        database.executescript(WIKDICT_TABLES)
        for row in inputs.read_lexicon(language):
            word, pos = row["word"], row["pos"].split(" ")[0].replace("name", "properNoun")
            if row["lemma"]:
                database.execute("INSERT INTO form VALUES (?, ?, NULL)", (row["lemma"], word))
            if row["lists"] != "0":
                importance = max(0.1, float(row["frequency"] or 0) / 5)
                database.execute("INSERT INTO entry VALUES (?, ?, ?)", (word, word, pos))
                database.execute("INSERT INTO rel_importance VALUES (?, ?)", (word, importance))


def commands(language: str, training: Path | None = None) -> dict[str, Command]:
    """Those that are installed and know the language. Morfessor needs a gold file to learn from."""
    script = [PEER_PYTHON, ROOT / "bench/peers/splitters.py"]
    found: dict[str, Command] = {}
    if language in ("de", "nl") and measure.has_python_peer("compound-split"):
        found["compound-split"] = [*script, "compound-split", language]
    if language in ("de", "en", "nl") and measure.has_python_peer("wikdict-compound"):
        database = f"{language}.sqlite3"
        folder = WIKDICT if (WIKDICT / database).exists() else WORK / "wikdict"
        if folder != WIKDICT:
            print(f"wikdict-compound runs on our lexicon: no build/peers/wikdict/{database}\n")
        if not (folder / database).exists():
            write_wikdict_stand_in(language, folder)
        found["wikdict-compound"] = [*script, "wikdict-compound", language, folder]
    if training and measure.has_python_peer("morfessor"):
        found["Morfessor"] = [*script, "Morfessor", language, training]
    return found
