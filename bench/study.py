"""Writes the study behind docs/evaluation.md, runs it, and updates that page: `study.py DATA`."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

from speed import inputs, splitters
from speed.measure import BUILD, ROOT

DATA = Path(sys.argv[1])
WORK = BUILD / "bench" / "evaluation"
OURS = ["hybrid", "fst", "neural"]
SEEDS = (1, 2, 3)
CURVE = [100, 300, 1000, 3000]
# Without instructions for it, bfloat16 is many times slower than 32-bit floats.
HALF = ["--bfloat16"] if "bf16" in Path("/proc/cpuinfo").read_text() else []

DICTIONARY = "Retrieval, dictionary words"
TEXT = "Retrieval, text words"
DERIVATION = "Derivation"
PAPER = "Derivation, the split of Cotterell et al."
COMPOUNDS = "Compounds, beside other tools"
ENGLISH = "English compounds, which compound-split does not do"
GERMAN = "German retrieval, trained again"

# The tables that the page takes from the report.
SHOWN = {
    DICTIONARY: "accuracy|paired tests|data|measures|accuracy by (reg|lex|freq).*|errors",
    TEXT: "accuracy|paired tests",
    DERIVATION: "accuracy|paired tests",
    PAPER: "runs|data|measures|accuracy by slot|learning curve|ablations",
    COMPOUNDS: "accuracy|measures",
    ENGLISH: "accuracy",
    GERMAN: "learning curve|ablations",
}
MARK = "<!-- bench/evaluate writes all that follows. -->\n"


def wordkin(*arguments: str | Path) -> None:
    subprocess.run([BUILD / "bin" / "wordkin", *arguments], check=True, stdout=subprocess.DEVNULL)


def baseline(name: str, file: str, kind: str, *arguments: str | Path) -> str:
    """Trains it unless an earlier run did, and returns it as a system of the study."""
    model = WORK / f"{file}.model"
    if not model.exists():
        checkpoint = model.with_suffix(".checkpoint")
        wordkin("baseline", kind, *arguments, "--checkpoint", checkpoint, "-o", model)
    return f"{name}={model.name}"


def retrieval_training(language: str) -> list[Path]:
    """All retrieval files that the shipped pack learned from, but for a short list of names."""
    gold, samples = DATA / "retrieve" / language, ROOT / "data" / "samples"
    return [
        gold / "train.tsv",
        gold / "text-train.tsv",
        samples / f"{language}.tsv",
        samples / f"{language}-marked.tsv",
    ]


def derivation_folder(language: str) -> Path:
    return DATA / ("derive-en" if language == "en" else f"derive/{language}")


def retrieval_tests() -> list[dict[str, Any]]:
    files = [f"{each}={file}" for each in inputs.LANGUAGES for file in retrieval_training(each)]
    systems = [
        *OURS,
        baseline("PaReNT", "parent", "parent", *files, *HALF),
        baseline("most frequent", "frequent-retrieval", "frequent", *files),
    ]
    return [
        {
            "group": group,
            "note": note,
            "language": language,
            "gold": DATA / "retrieve" / language / file,
            "train": [*retrieval_training(language), derivation_folder(language) / "train.tsv"],
            "systems": systems,
        }
        for group, file, note in (
            (DICTIONARY, "test.tsv", "The labels are from public sources."),
            (TEXT, "text-test.tsv", "Lemmas from treebanks, model-labelled."),
        )
        for language in inputs.LANGUAGES
    ]


def derivation_test(group: str, language: str, note: str, more: list[str]) -> dict[str, Any]:
    folder = derivation_folder(language)
    file = f"{language}={folder / 'train.tsv'}"
    return {
        "group": group,
        "note": note,
        "language": language,
        "gold": folder / "test.tsv",
        "train": [folder / "train.tsv"],
        "systems": [
            *OURS,
            *more,
            baseline("most frequent", f"frequent-{language}", "frequent", file),
        ],
    }


def derivation_tests() -> list[dict[str, Any]]:
    def trained(name: str, kind: str, language: str, seed: int, *flags: str) -> str:
        file = f"{language}={derivation_folder(language) / 'train.tsv'}"
        model = "-".join([kind, language, str(seed), *flags[1:]])
        return baseline(name, model, kind, file, "--seed", str(seed), *flags)

    note = "Except in English, a model mapped the affixes to slots."
    tests = [
        derivation_test(DERIVATION, each, note, [trained("perceptron", "perceptron", each, 1)])
        for each in inputs.LANGUAGES
    ]
    rebuilt = [
        *(trained("GRU", "gru", "en", seed) for seed in SEEDS),
        *(trained("perceptron", "perceptron", "en", seed) for seed in SEEDS),
        *(trained("window 1", "perceptron", "en", seed, "--window", "1") for seed in SEEDS),
    ]
    paper = derivation_test(PAPER, "en", "Compare the paper with row_accuracy.", rebuilt)
    return [*tests, paper | experiments("en") | {"baselines": ["gru", "perceptron", "frequent"]}]


def experiments(language: str) -> dict[str, Any]:
    return {
        "source": ROOT / "data" / "packs" / language,
        "lexicon": BUILD / "lexicons" / f"{language}.tsv",
        "curve": CURVE,
        "ablations": True,
    }


def compound_test(language: str) -> dict[str, Any]:
    gold = DATA / "retrieve" / language / "test.tsv"
    words = sorted({row["word"] for row in inputs.read_table(gold) if row["class"] == "compound"})
    systems = [*OURS, "PaReNT=parent.model"]
    for name, command in splitters.commands(language, gold.with_name("train.tsv")).items():
        file = WORK / f"{name}-{language}.tsv"
        if not file.exists():
            parts = subprocess.check_output(command, input="\n".join(words), encoding="utf-8")
            if name != "wikdict-compound":  # The others cut, and know no letter case.
                parts = parts.title() if language == "de" else parts.lower()
            rows = zip(["word", *words], ["parents", *parts.splitlines()], strict=True)
            file.write_text("".join(f"{word}\t{parents}\n" for word, parents in rows), "utf-8")
        systems.append(f"{name}={file.name}")
    return {
        "group": ENGLISH if language == "en" else COMPOUNDS,
        "note": "The dictionary words that are compounds.",
        "language": language,
        "gold": gold,
        "only": "compound",
        "systems": systems,
    }


def german_test() -> dict[str, Any]:
    folder = DATA / "retrieve" / "de"
    return experiments("de") | {
        "group": GERMAN,
        "note": "On the training file of dictionary words alone.",
        "language": "de",
        "gold": folder / "test.tsv",
        "train": [folder / "train.tsv"],
        "systems": ["hybrid"],
        "baselines": ["frequent"],
    }


def as_toml(tests: list[dict[str, Any]]) -> str:
    """JSON's strings, numbers and arrays are also TOML's."""
    lines = ['title = "wordkin: rules, network and both"']
    for test in tests:
        lines.append("\n[[test]]")
        lines += (f"{key} = {json.dumps(value, default=str)}" for key, value in test.items())
    return "\n".join(lines) + "\n"


def shown_tables(markdown: str) -> str:
    text = ""
    for chapter in re.split("^## ", markdown, flags=re.MULTILINE)[1:]:
        head, *tables = chapter.split("### ")
        shown = SHOWN[head.partition("\n")[0]]
        kept = (table for table in tables if re.fullmatch(shown, table.partition("\n")[0]))
        text += f"## {head}" + "".join(f"### {table[0].upper()}{table[1:]}" for table in kept)
    return text.rstrip() + "\n"


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    tests = [*retrieval_tests(), german_test(), *derivation_tests()]
    tests += map(compound_test, ("de", "nl", "en"))
    (WORK / "study.toml").write_text(as_toml(tests), "utf-8")
    wordkin("eval", WORK / "study.toml", "--no-core", "--report", WORK)
    page = ROOT / "docs" / "evaluation.md"
    prose = page.read_text("utf-8").partition(MARK)[0]
    tables = shown_tables((WORK / "tables.md").read_text("utf-8"))
    page.write_text(f"{prose}{MARK}\n{tables}", "utf-8")


if __name__ == "__main__":
    main()
