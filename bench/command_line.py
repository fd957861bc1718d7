"""Writes the benchmarks' inputs, and times the program as a whole: `command_line.py BUILD`."""

import csv
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

WORDS = 30_000
STARTS = 20
SLOTS = {"verb": ["AGENT", "RESULT"], "adjective": ["NOMINAL"], "noun": ["RELATION"]}
# Commands, each with the number of words to time it on.
RELATIONS = [
    ("retrieve --lang auto", 20_000),
    ("tree --lang {}", 20_000),
    ("network --lang {}", 20_000),
    ("paradigm --lang {}", 300),
    ("family --lang {}", 10),
]


def write_inputs(build: Path, language: str) -> None:
    """Distinct entries of the lexicon, rare corpus words included, in random order."""
    with (build / "lexicons" / f"{language}.tsv").open(encoding="utf-8") as table:
        rows = [(row["word"], row["pos"]) for row in csv.DictReader(table, delimiter="\t")]
    random.Random(1).shuffle(rows)
    cells = [f"{word}\t{slot}" for word, pos in rows for slot in SLOTS.get(pos, [])]
    (build / "bench").mkdir(exist_ok=True)
    for task, lines in (("retrieve", [word for word, _ in rows]), ("derive", cells)):
        text = "".join(f"{line}\n" for line in lines[:WORDS])
        (build / "bench" / f"{task}-{language}.txt").write_text(text, "utf-8")


def seconds(command: list[str], text: bytes = b"") -> float:
    start = time.perf_counter()
    subprocess.run(command, input=text, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def peak_megabytes(command: list[str], word: str) -> float:
    """Asks the program itself, after one word: a child's rusage would count this process too."""
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdin and process.stdout
        process.stdin.write(f"{word}\n".encode())
        process.stdin.flush()
        process.stdout.readline()
        status = Path(f"/proc/{process.pid}/status").read_text()
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def measure(build: Path, task: str, language: str) -> None:
    command = [str(build / "bin" / "wordkin"), task, "--lang", language]
    text = (build / "bench" / f"{task}-{language}.txt").read_bytes()
    first = text.decode().partition("\n")[0]
    start = statistics.median(seconds(command, first.encode()) for _ in range(STARTS))
    name = f"{task}-{language}"
    print(f"{name:12} one word: {start * 1000:.1f} ms, {peak_megabytes(command, first):.0f} MB")
    for flags in (
        "--threads 1 --no-cache",
        "--threads 1",
        "--threads 2 --no-cache",
        "--threads 1 --no-cache --format jsonl",
        "--threads 1 --no-cache --system fst",
    ):
        rate = text.count(b"\n") / seconds(command + flags.split(), text)
        print(f"{name:12} {flags:38} {rate:9,.0f} words/s", flush=True)


def measure_relations(build: Path, language: str) -> None:
    lines = (build / "bench" / f"retrieve-{language}.txt").read_bytes().splitlines(keepends=True)
    for arguments, words in RELATIONS:
        command = [
            str(build / "bin" / "wordkin"),
            *arguments.format(language).split(),
            "--threads",
            "1",
        ]
        one, many = (seconds(command, b"".join(lines[:count])) for count in (1, words))
        name = arguments.format(language)
        print(f"{name:34} one word: {one * 1000:4.0f} ms {words / many:9,.0f} words/s")


def main() -> None:
    build = Path(sys.argv[1])
    for pack in sorted((build / "packs").glob("*.pack")):
        write_inputs(build, pack.stem)
        for task in ("retrieve", "derive"):
            measure(build, task, pack.stem)
        measure_relations(build, pack.stem)


if __name__ == "__main__":
    main()
