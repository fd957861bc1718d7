"""German compounds: wordkin against compound-split and wikdict-compound."""

from . import engine, inputs, measure, splitters
from .measure import Bench, Figure


def run(bench: Bench) -> None:
    commands = {
        "wordkin": engine.wordkin("retrieve --no-cache --no-core"),
        "wordkin `--system fst`": engine.wordkin("retrieve --no-cache --no-core --system fst"),
        **splitters.commands("de"),
    }
    nouns = [word for word, pos in inputs.entries(bench.data, "de") if pos == "noun"]
    long_nouns = [word for word in nouns if len(word) > 8 and " " not in word][
        : bench.size(200_000)
    ]
    one = inputs.write_lines("noun", long_nouns[:1])
    starts = bench.time(commands, one)
    # wikdict-compound is so slow that a fiftieth of the words serves.
    slow = {name: command for name, command in commands.items() if name == "wikdict-compound"}
    whole, steady = {}, {}
    for group, words in (
        ({name: commands[name] for name in commands if name not in slow}, long_nouns),
        (slow, long_nouns[: len(long_nouns) // 50 + 1]),
    ):
        for name, timing in bench.time(group, inputs.write_lines("nouns", words)).items():
            start = starts[name].seconds.median
            whole[name] = timing.seconds.per(len(words) / 1000)
            working = Figure([value - start for value in timing.seconds.values])
            steady[name] = working.per(len(words) / 1000)
    measure.print_header(
        f"{len(long_nouns):,} nouns",
        *("Thousand words/s", "Without the start"),
        *("wordkin's lead", "Without the start", "One word"),
    )
    for name in commands:
        measure.print_row(
            name,
            *(f"{rates[name].median:.1f}" for rates in (whole, steady)),
            *(
                "" if name.startswith("wordkin") else f"{rates['wordkin'] / rates[name]:.1f}"
                for rates in (whole, steady)
            ),
            starts[name].as_start(),
        )
