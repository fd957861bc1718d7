"""Writes the benchmarks' inputs, and times the program as a whole: `command_line.py BUILD`."""

import csv
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

WORDS = 100_000
STARTS = 50
SLOTS = {"verb": ["AGENT", "RESULT"], "adjective": ["NOMINAL"], "noun": ["RELATION"]}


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


def main() -> None:
    build = Path(sys.argv[1])
    for pack in sorted((build / "packs").glob("*.pack")):
        write_inputs(build, pack.stem)
        for task in ("retrieve", "derive"):
            measure(build, task, pack.stem)


if __name__ == "__main__":
    main()
