"""Splits the German words of standard input, and prints the parts with spaces between them:
`splitters.py compound-split` or `splitters.py wikdict-compound FOLDER`."""

import sys
from collections.abc import Callable


def load(name: str, folder: str = "") -> Callable[[str], list[str]]:
    # Each tool is imported only when it is timed.
    if name == "compound-split":
        from compound_split import char_split

        return lambda word: list(char_split.split_compound(word)[0][1:])

    from wikdict_compound import make_db, split_compound

    make_db("de", folder, folder)  # Only the first time.

    def split(word: str) -> list[str]:
        solution = split_compound(folder, "de", word, ignore_word=word)
        return [part.written_rep for part in solution.parts] if solution else [word]

    return split


splitter = load(*sys.argv[1:])
for line in sys.stdin:
    print(*splitter(line.rstrip("\n")))
