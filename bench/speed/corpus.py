"""`annotate` beside `wc -w`, on a treebank whose content words follow Zipf's law."""

import itertools
import lzma
import random
from pathlib import Path

from . import inputs, measure
from .engine import wordkin
from .measure import WORK, Bench, Command

CONTENT = ("NOUN", "VERB", "ADJ")
# The corpus is this many copies of one part, so that only the first has new types.
COPIES = 5
SENTENCE = "# text = "
PACKED = ("zst", "gz")


def write_part(bench: Bench, treebank: Path, tokens: int) -> tuple[Path, int]:
    """The file, and the number of its distinct content words."""
    words = inputs.distinct(bench, "de", bench.size(3_000_000)).read_text("utf-8").split("\n")[:-1]
    with lzma.open(treebank, "rt", encoding="utf-8") as file:
        lines = [(line, line.split("\t", 4)) for line in file]
    dice = random.Random(inputs.SEED)
    seen = set()
    with (WORK / "part.conllu").open("w", encoding="utf-8") as part:
        for line, fields in itertools.cycle(lines):
            if fields[0].isdigit():
                tokens -= 1
                if fields[3] in CONTENT:
                    seen.add(rank := int(len(words) ** dice.random()) - 1)
                    word = words[rank]
                    line = "\t".join((fields[0], word, word, CONTENT[rank % 3], fields[4]))
            part.write(line)
            if tokens <= 0 and line == "\n":
                break
    return WORK / "part.conllu", len(seen)


def run(bench: Bench) -> None:
    treebank = bench.data / "corpora" / "de.conllu.xz"
    if not treebank.exists():
        return measure.skip(f"the treebank {treebank}", "bench/run --data DIR")
    tokens = bench.size(100_000_000)
    part, types = write_part(bench, treebank, tokens // COPIES)
    annotate = wordkin("annotate")
    commands: dict[str, tuple[Command, int]] = {
        "`annotate`, the first part alone": ([*annotate, part], 1),
        "`annotate`": ([*annotate, *[part] * COPIES], COPIES),
        "`wc -w`, UTF-8": (["env", "LC_ALL=C.UTF-8", "wc", "-w", *[part] * COPIES], COPIES),
        "`wc -w`, C": (["env", "LC_ALL=C", "wc", "-w", *[part] * COPIES], COPIES),
        "`annotate`, ten times as much": ([*annotate, *[part] * 10 * COPIES], 10 * COPIES),
    }
    print(f"{part.stat().st_size * COPIES / 1e9:.1f} GB, with {types:,} distinct content words.\n")
    measure.print_header("German CoNLL-U", "Million tokens", "Seconds", "MB")
    seconds = []
    for name, (command, copies) in commands.items():
        timing = bench.time({"": command}, measure.NOTHING, rounds=1)[""]
        seconds.append(timing.seconds.median)
        millions = tokens * copies / COPIES / 1e6
        measure.print_row(name, f"{millions:,.0f}", f"{seconds[-1]:.1f}", f"{timing.megabytes:.0f}")
    first, whole, *counting, tenfold = seconds
    cached = (tenfold - first) * COPIES / (10 * COPIES - 1)
    print(
        f"\nAgainst the faster `wc -w`: {cached / min(counting):.2f} times its time when the types"
        f" are known, and {whole / min(counting):.2f} with the first pass over them."
    )
    part.unlink()


def run_text(bench: Bench) -> None:
    """The treebank's sentences as running text, over and over, so nearly all types are known."""
    treebank = bench.data / "corpora" / "de.conllu.xz"
    if not treebank.exists():
        return measure.skip(f"the treebank {treebank}", "bench/run --data DIR")
    with lzma.open(treebank, "rt", encoding="utf-8") as file:
        sentences = [line[len(SENTENCE) : -1] for line in file if line.startswith(SENTENCE)]
    lines = itertools.islice(itertools.cycle(sentences), bench.size(1_000_000))
    text = inputs.write_lines("running.txt", lines)
    annotate = [*wordkin("annotate"), text]
    commands: dict[str, Command] = {
        "`wc -w`": ["env", "LC_ALL=C.UTF-8", "wc", "-w", text],
        "`annotate`": annotate,
        **{f"`annotate -o out.{kind}`": [*annotate, "-o", WORK / f"out.{kind}"] for kind in PACKED},
    }
    timings = bench.time(commands, measure.NOTHING)
    title = f"{text.stat().st_size / 1e6:.0f} MB of German text"
    measure.print_header(title, "Seconds", "In the time of `wc -w`", "MB")
    for name, timing in timings.items():
        ratio = timing.seconds / timings["`wc -w`"].seconds
        measure.print_row(name, f"{timing.seconds:.1f}", f"{ratio:.1f}", f"{timing.megabytes:.0f}")
