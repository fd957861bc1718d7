"""Writes the lexicon of one language from installed packages: `build.py LANG OUTPUT`.

Only words, lemmas, parts of speech and frequencies are taken, never derivational links.
"""

import argparse
import importlib
from pathlib import Path

from lexicon import Lexicon


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", help="names the recipe, a module beside this one")
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    lexicon: Lexicon = importlib.import_module(arguments.language).build()
    partial = arguments.output.with_suffix(".partial")
    partial.parent.mkdir(parents=True, exist_ok=True)
    with partial.open("w", encoding="utf-8") as output:
        output.writelines(lexicon.lines())
    partial.replace(arguments.output)


if __name__ == "__main__":
    main()
