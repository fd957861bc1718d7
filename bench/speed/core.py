"""Words that the core answers, and their families."""

import random

from . import engine, inputs, measure
from .measure import ROOT, Bench


def run(bench: Bench) -> None:
    measure.print_header(
        "Core words", "`retrieve`, thousand words/s", "`family`, ms a word", "One family"
    )
    for language in inputs.LANGUAGES:
        table = inputs.read_table(ROOT / "data/core" / f"{language}.tsv")
        words = sorted({row["word"] for row in table})
        dice = random.Random(inputs.SEED)
        row = []
        for task, usual in ("retrieve", 1_000_000), ("family", 2000):
            count = bench.size(usual)
            source = inputs.write_lines("core-words", dice.choices(words, k=count))
            timing = bench.time({"": engine.wordkin(f"{task} --no-cache", language)}, source)[""]
            rate = timing.seconds.per(count / 1000)
            row.append(f"{rate:,.0f}" if task == "retrieve" else f"{1 / rate.median:.2f}")
        one = inputs.write_lines("core-words", [dice.choice(words)])
        start = bench.time({"": engine.wordkin("family", language)}, one, rounds=15)[""]
        measure.print_row(language, *row, start.as_start())
