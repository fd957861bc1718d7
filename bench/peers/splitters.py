"""Splits the words of standard input, and prints the parts with spaces between them:
`splitters.py TOOL LANG [DATA]`. DATA is wikdict-compound's folder, or Morfessor's gold file."""

import random
import sys
from collections.abc import Callable
from pathlib import Path

Splitter = Callable[[str], list[str]]


# Each tool is imported only when it is timed.
def load_compound_split(language: str) -> Splitter:
    from compound_split import char_split

    return lambda word: list(char_split.split_compound(word, language)[0][1:])


def load_wikdict_compound(language: str, folder: str) -> Splitter:
    from wikdict_compound import make_db, split_compound

    make_db(language, folder, folder)  # Only the first time.

    def split(word: str) -> list[str]:
        solution = split_compound(folder, language, word, ignore_word=word)
        return [part.written_rep for part in solution.parts] if solution else [word]

    return split


def load_morfessor(_: str, gold: str) -> Splitter:
    """It learns, unsupervised, from the words and parents of the file in lower case."""
    import morfessor

    rows = (line.split("\t") for line in Path(gold).read_text("utf-8").lower().splitlines()[1:])
    words = sorted({word for row in rows for word in f"{row[0]} {row[1]}".split()})
    random.seed(1)
    morfessor.utils.show_progress_bar = False
    model = morfessor.BaselineModel()
    model.load_data([(1, word) for word in words])
    model.train_batch()
    return lambda word: list(model.viterbi_segment(word.lower())[0])


TOOLS: dict[str, Callable[..., Splitter]] = {
    "compound-split": load_compound_split,
    "wikdict-compound": load_wikdict_compound,
    "Morfessor": load_morfessor,
}

splitter = TOOLS[sys.argv[1]](*sys.argv[2:])
for line in sys.stdin:
    print(*splitter(line.rstrip("\n")))
