"""`retrieve` and `derive` through the command line and the C++ interface."""

import json
import os
import subprocess
from pathlib import Path

from . import inputs, measure
from .measure import BUILD, WORDKIN, Bench, Command

TASKS = ["retrieve", "retrieve --system fst", "retrieve --system neural", "derive"]


def wordkin(arguments: str, language: str = "de") -> Command:
    return [WORDKIN, *arguments.split(), *([] if "--lang" in arguments else ["--lang", language])]


def in_process(pattern: str, source: Path) -> dict[str, float]:
    """The words a second of the cases of bench/engine_bench.cc that match."""
    command = [BUILD / "bin/wordkin_bench", BUILD / "packs/de.pack", source]
    flags = [f"--benchmark_filter={pattern}", "--benchmark_format=json", "--benchmark_min_time=1s"]
    report = json.loads(subprocess.check_output(measure.pinned([*command, *flags])))
    return {each["name"].split("/")[0]: each["words/s"] for each in report["benchmarks"]}


def run_languages(bench: Bench) -> None:
    count = bench.size(50_000)
    measure.print_header("Thousand words/s", *(f"`{task}`" for task in TASKS), "One word")
    for language in inputs.LANGUAGES:
        row = []
        for task in TASKS:
            source = (inputs.cells if task == "derive" else inputs.distinct)(bench, language, count)
            command = wordkin(f"{task} --no-cache --no-core", language)
            timing = bench.time({"": command}, source)[""]
            row.append(f"{timing.seconds.per(inputs.count_lines(source) / 1000):.0f}")
        one = inputs.distinct(bench, language, 1)
        start = bench.time({"": wordkin("retrieve", language)}, one, rounds=15)[""]
        measure.print_row(language, *row, start.as_start())


def run_interfaces(bench: Bench) -> None:
    words = inputs.distinct(bench, "de", bench.size(30_000))
    many = inputs.distinct(bench, "de", bench.size(1_000_000))
    text = inputs.running_text(bench, "de", bench.size(10_000_000))
    measure.print_header("German", "Input", "Thousand words/s", "MB")
    for arguments, source, rounds in (
        ("retrieve --no-cache", words, 0),
        ("retrieve", words, 0),
        ("retrieve", many, 1),
        ("retrieve", text, 0),
        ("retrieve --format jsonl", words, 0),
        ("retrieve --format jsonl", text, 1),
        ("retrieve --top 10", words, 0),
        ("retrieve --lang auto", words, 0),
    ):
        if source:
            count = inputs.count_lines(source)
            timing = bench.time({"": wordkin(arguments)}, source, rounds=rounds)[""]
            label = f"{count:,} {'text' if source == text else 'distinct'}"
            rate = timing.seconds.per(count / 1000)
            measure.print_row(f"`{arguments}`", label, f"{rate:,.0f}", f"{timing.megabytes:.0f}")
    print()
    measure.print_header("German, C++, thousand words/s", "`Retrieve`", "`Derive`")
    retrieve = in_process("^engine", words)
    derive = in_process("^engine", inputs.cells(bench, "de", bench.size(30_000)))
    for name in retrieve:
        cells = (f"{each / 1000:,.0f}" for each in (retrieve[name], derive[name]))
        measure.print_row(name.removeprefix("engine: "), *cells)


def run_threads(bench: Bench) -> None:
    cores = len(os.sched_getaffinity(0))
    words = inputs.distinct(bench, "de", bench.size(50_000 * cores))
    cells = inputs.cells(bench, "de", bench.size(50_000 * cores))
    many = inputs.distinct(bench, "de", bench.size(250_000 * cores))
    measure.print_header(f"German, {cores} threads against 1", "Share of linear", "Outputs")
    for name, command, source in (
        ("retrieve", wordkin("retrieve --no-cache"), words),
        ("retrieve --system fst", wordkin("retrieve --no-cache --system fst"), words),
        ("derive", wordkin("derive --no-cache"), cells),
        ("lookup de.pack --top 1", [WORDKIN, "lookup", BUILD / "packs/de.pack", "-n", "1"], many),
    ):
        commands = {str(count): [*command, "--threads", str(count)] for count in (1, cores)}
        timings = bench.time(commands, source, cores)
        share = (timings[str(cores)].seconds / timings["1"].seconds).per(1 / cores)
        outputs = [measure.output_of(each, source, cores).split("\n") for each in commands.values()]
        same = measure.share_equal(outputs[0], outputs[-1])
        measure.print_row(f"`{name}`", f"{share:.2f}", bench.agree(same))
