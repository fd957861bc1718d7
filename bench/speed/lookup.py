"""`wordkin lookup` against flookup and hfst-optimized-lookup, on the same transducers."""

import itertools
import subprocess
from dataclasses import dataclass
from pathlib import Path

from . import inputs, measure
from .measure import WORDKIN, WORK, Bench, Command

APERTIUM = Path("/usr/share/apertium")
COMPARED = 200_000
# Compounds whose linker must suit the first part's last letter, by flag diacritics.
FLAGGED = """
define Noun @txt"{nouns}";
define First [Noun & [?* e]] "@P.LINK.N@" | [Noun & [?* {{ung}}]] "@P.LINK.S@" | Noun "@C.LINK@";
define Link n:0 "@R.LINK.N@" | s:0 "@R.LINK.S@" | "@D.LINK@";
regex [First Link 0:"#"]* Noun 0:"+N";
write att {att}
"""


@dataclass(frozen=True)
class Case:
    name: str
    att: Path  # In foma's dialect.
    language: str


def from_apertium(package: str, analyser: str, language: str) -> Case | None:
    """The analyser's main section: flookup would compose several."""
    path = APERTIUM / package / f"{analyser}.automorf.bin"
    if not path.exists() or not measure.has_program("lt-print", "lttoolbox-dev"):
        measure.skip(package, f"apt install {package}")
        return None
    sections = subprocess.check_output(["lt-print", "-H", path], encoding="utf-8").split("--\n")
    rows = [line.split("\t") for line in max(sections, key=len).split("\n") if line]
    lines = ("\t".join(row[: 4 if len(row) > 2 else 1]).replace("@_SPACE_@", " ") for row in rows)
    return Case(f"Apertium {analyser}", inputs.write_lines(f"{analyser}.att", lines), language)


def with_flags(bench: Bench) -> Case:
    rows = inputs.entries(bench.data, "de")
    nouns = [word for word, pos in rows if pos == "noun" and word.isalpha() and 3 < len(word) < 11]
    path = inputs.write_lines("nouns", [*nouns, *map(str.lower, nouns)])
    script = FLAGGED.format(nouns=path, att=WORK / "flags.att")
    subprocess.run(["foma", "-q"], input=script.encode(), check=True, stdout=subprocess.DEVNULL)
    return Case("German compounds, with flags", WORK / "flags.att", "de")


def prepare(case: Case, foma: bool, hfst: bool) -> dict[str, Command]:
    """Compiles the transducer for each tool."""
    att = case.att
    subprocess.run([WORDKIN, "lookup", att, "--compile", f"{att}.wordfst"], check=True)
    commands: dict[str, Command] = {
        "wordkin": [WORDKIN, "lookup", f"{att}.wordfst"],
        "wordkin, AT&T": [WORDKIN, "lookup", att],
    }
    if foma:
        script = ["-e", f"read att {att}", "-e", f"save stack {att}.foma"]
        subprocess.run(["foma", "-q", *script, "-s"], check=True, stdout=subprocess.DEVNULL)
        commands["flookup"] = ["flookup", "-i", f"{att}.foma"]
    if hfst:
        text = att.read_bytes().replace(b" ", b"@_SPACE_@")
        binary = subprocess.check_output(["hfst-txt2fst"], input=text)
        subprocess.run(["hfst-fst2fst", "-O", "-o", f"{att}.ol"], input=binary, check=True)
        commands["hfst"] = ["hfst-optimized-lookup", "--fast", f"{att}.ol"]
    return commands


def agreement(commands: dict[str, Command], source: Path) -> float:
    """The share of all pairs of input and output that every tool prints."""
    with source.open(encoding="utf-8") as file:
        head = inputs.write_lines("head", (line[:-1] for line in itertools.islice(file, COMPARED)))
    found = []
    for command in commands.values():
        # With --fast, HFST does not repeat the input.
        output = measure.output_of([word for word in command if word != "--fast"], head)
        found.append({line for line in output.split("\n") if line and not line.endswith("+?")})
    return len(set.intersection(*found)) / len(set.union(*found))


def run(bench: Bench) -> None:
    foma = measure.has_program("flookup", "foma")
    hfst = measure.has_program("hfst-optimized-lookup", "hfst")
    cases = [
        from_apertium("apertium-eng-spa", "spa-eng", "es"),
        from_apertium("apertium-fra-cat", "fra-cat", "fr"),
        with_flags(bench) if foma else None,
    ]
    tools = [(case, prepare(case, foma, hfst)) for case in cases if case]
    if not tools:
        return
    names = list(tools[0][1])
    rows = [
        (case, commands, label, source)
        for case, commands in tools
        for label, source in (
            ("distinct", inputs.distinct(bench, case.language, bench.size(1_000_000))),
            ("text", inputs.running_text(bench, case.language, bench.size(2_000_000))),
        )
        if source
    ]
    ratios = ["Over the faster peer", "From AT&T"] if foma or hfst else []
    measure.print_header("Thousand words/s", "Input", *names, *ratios, "Outputs")
    for case, commands, label, source in rows:
        count = inputs.count_lines(source)
        seconds = {name: timing.seconds for name, timing in bench.time(commands, source).items()}
        peers = sorted((seconds[name] for name in names[2:]), key=lambda figure: figure.median)
        measure.print_row(
            case.name,
            f"{count:,} {label}",
            *(f"{seconds[name].per(count / 1000).median:,.0f}" for name in names),
            *(f"{peer / seconds[name]:.1f}" for peer in peers[:1] for name in names[:2]),
            bench.agree(agreement(commands, source)),
        )
    print()
    measure.print_header("One word", *names)
    for case, commands in tools:
        timings = bench.time(commands, inputs.distinct(bench, case.language, 1), rounds=7)
        measure.print_row(case.name, *(timing.as_start() for timing in timings.values()))
