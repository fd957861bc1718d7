"""Lists the lemmas of a lexicon by the frequency of all their forms: `commonest.py LEXICON COUNT`.

These are the candidates for a core. Names, function words and stray forms among them are left for
the labelling to drop.
"""

import argparse
import csv
from pathlib import Path

Row = dict[str, str]


def in_a_billion(zipf: str) -> float:
    return 10 ** float(zipf) if zipf else 0


def frequency(row: Row, keeps_case: bool) -> float:
    other_forms = in_a_billion(row["inflected_frequency"])
    own = in_a_billion(row["frequency"])
    if keeps_case and row["cased_frequency"]:
        own = min(own, 3 * in_a_billion(row["cased_frequency"]))
    elif keeps_case:
        own = min(own, 3 * other_forms + 100)
    # Most occurrences of a spelling that is also a form of another word belong to that word.
    if "inflected" in row["pos"]:
        own = min(own, 3 * other_forms + own / 10)
    return own + other_forms


def is_candidate(row: Row, inflected_names: bool) -> bool:
    if row["lists"] == "0" or row["standard"] or len(row["word"]) == 1:
        return False
    if set(row["pos"].split()) - {"inflected"} != {"name"}:
        return True
    often_inflected = 4 * in_a_billion(row["inflected_frequency"]) > in_a_billion(row["frequency"])
    return inflected_names and often_inflected and row["word"].istitle()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lexicon", type=Path)
    parser.add_argument("count", type=int)
    parser.add_argument(
        "--inflected-names",
        action="store_true",
        help="where names hardly inflect, those that do are words such as Europees and Iraqi",
    )
    arguments = parser.parse_args()
    with arguments.lexicon.open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    rows = [row for row in rows if is_candidate(row, arguments.inflected_names)]
    keeps_case = any(row["cased_frequency"] not in ("", row["frequency"]) for row in rows)
    rows.sort(key=lambda row: (-frequency(row, keeps_case), row["word"]))
    for row in rows[: arguments.count]:
        print(row["word"])


if __name__ == "__main__":
    main()
