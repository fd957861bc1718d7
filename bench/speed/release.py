"""`retrieve` and `derive` beside release 0.4.0, which had no narrow stages and no core."""

from . import engine, inputs, measure
from .measure import BUILD, Bench, Command

COMMIT = "c55e2bb"
OLD = BUILD / "release/build/bin/wordkin"
TASKS = ["retrieve", "derive", "retrieve --system fst", "derive --system fst"]


def run(bench: Bench) -> None:
    if not OLD.exists():
        remedy = f"git worktree add build/release {COMMIT} && build/release/run --version"
        return measure.skip("release 0.4.0", remedy)
    count = bench.size(100_000)
    measure.print_header("Thousand words/s, and over 0.4.0", *(f"`{task}`" for task in TASKS))
    for language in inputs.LANGUAGES:
        row = []
        for task in TASKS:
            source = (inputs.cells if "derive" in task else inputs.distinct)(bench, language, count)
            new = engine.wordkin(f"{task} --no-cache", language)
            commands: dict[str, Command] = {"new": [*new, "--no-core"], "old": [OLD, *new[1:]]}
            timings = bench.time(commands, source)
            rate = timings["new"].seconds.per(inputs.count_lines(source) / 1000)
            ratio = timings["old"].seconds / timings["new"].seconds
            row.append(f"{rate.median:.0f}, {ratio.median:.1f}x")
        measure.print_row(language, *row)
