"""Sorts the cores and marks the links that no written rule makes: `tidy.py [LANG...]`.

Run it after editing a core or a grammar. It prints the findings that it cannot mend.
"""

import re
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parents[1]
MARK_FINDING = re.compile(r":(\d+): \S+ it is (not )?marked irregular")


def findings(language: str) -> list[str]:
    program, pack = ROOT / "build/bin/wordkin", ROOT / "data/packs" / language
    done = subprocess.run([program, "grammar", "core", pack], capture_output=True, encoding="utf-8")
    if not done.stdout:
        sys.exit(done.stderr)
    return done.stdout.splitlines()[:-1]


def tidy(language: str) -> bool:
    path = FOLDER / f"{language}.tsv"
    header, *rows = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    rows = [row + [""] * (len(header) - len(row)) for row in rows if any(row)]
    # The sort is stable, because the order of homographs says which is the commonest.
    rows.sort(key=lambda row: (row[0].lower(), row[0]))

    def save() -> None:
        path.write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), "utf-8")

    save()
    clean = True
    for finding in findings(language):
        if mark := MARK_FINDING.search(finding):
            rows[int(mark[1]) - 2][header.index("irregular")] = "yes" if mark[2] else ""
        else:
            print(finding)
            clean = False
    save()
    return clean


def main() -> int:
    languages = sys.argv[1:] or sorted(path.stem for path in FOLDER.glob("*.tsv"))
    return 0 if all([tidy(language) for language in languages]) else 1


if __name__ == "__main__":
    sys.exit(main())
