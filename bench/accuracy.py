"""Scores the packs, as Markdown tables: `accuracy.py BUILD DATA TRAIN_ONLY_PACKS`."""

import json
import lzma
import statistics
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

BUILD, DATA, TRAIN_ONLY = map(Path, sys.argv[1:])
LANGUAGES = sorted(pack.stem for pack in (BUILD / "packs").glob("*.pack"))


def wordkin(*arguments: str | Path, lines: Iterable[str] = ()) -> str:
    command = [BUILD / "bin" / "wordkin", *arguments]
    text = "".join(f"{line}\n" for line in lines)
    return subprocess.check_output(command, input=text, encoding="utf-8")


def score(language: str, file: Path, *flags: str | Path) -> Any:
    return json.loads(wordkin("eval", "--lang", language, "--format", "json", *flags, file))


def retrieve(language: str, words: Iterable[str], *flags: str) -> list[list[str]]:
    output = wordkin("retrieve", "--lang", language, *flags, lines=words)
    return [line.split("\t") for line in output.splitlines()]


def gold(task: str, language: str, split: str) -> Path:
    folder = "derive-en" if (task, language) == ("derive", "en") else f"{task}/{language}"
    return DATA / folder / f"{split}.tsv"


def rows(file: Path) -> list[list[str]]:
    return [line.split("\t") for line in file.read_text("utf-8").splitlines()[1:]]


def print_row(name: str, values: Iterable[float | None], scale: int = 100, digits: int = 1) -> None:
    """A language without inputs has None, and no part in the mean."""
    figures = list(values)
    figures.append(statistics.mean(each for each in figures if each is not None))
    cells = ("none" if each is None else f"{scale * each:,.{digits}f}" for each in figures)
    print(f"| {name} | " + " | ".join(cells) + " |", flush=True)


def print_header(title: str) -> None:
    print(f"\n| {title} | " + " | ".join(LANGUAGES) + " | Mean |")
    print("|---" * (len(LANGUAGES) + 2) + "|")


def print_real_words() -> None:
    print_header("`retrieve --lemmas`")
    for name, file in ("Running words, by token", "running-test"), ("Rare words", "rare-test"):
        shipped, guessed = (
            [score(each, gold("real", each, file), "--lemmas", *flags) for each in LANGUAGES]
            for flags in ([], ["--no-core"])
        )
        print_row(f"**{name}**", (each["accuracy"] for each in shipped))
        print_row("with `--no-core`", (each["accuracy"] for each in guessed))
        print_row("share that the core answers", (each["core_share"] for each in shipped))


def print_task(title: str, task: str, split: str) -> None:
    def scores(*flags: str) -> list[Any]:
        return [score(each, gold(task, each, split), "--no-core", *flags) for each in LANGUAGES]

    print_header(title)
    if task == "derive":
        gaps = [each["gaps"] for each in scores("--gaps")]
        for name in ("share", "precision", "recall"):
            print_row(name.capitalize(), (each[name] for each in gaps))
        return
    print_row("`--lemmas`", (each["accuracy"] for each in scores("--lemmas")))
    auto = (score("auto", gold(task, language, split), "--no-core") for language in LANGUAGES)
    print_row("`--lang auto`", (each["accuracy"] for each in auto))
    plain = scores()
    print_row("Unmotivated inputs", (each["unmotivated_inputs"] for each in plain), 1, 0)
    print_row("False splits", (each["false_split_rate"] for each in plain))


def print_coverage() -> None:
    print_header("Coverage of dev files")
    for task in ("retrieve", "derive"):
        scores = [score(each, gold(task, each, "dev"), "--coverage") for each in LANGUAGES]
        print_row(
            f"`{task}`, written rules", (each["coverage"]["written_rules"] for each in scores)
        )
        print_row(f"`{task}`, all", (each["coverage"]["all"] for each in scores))


def form_agreement(language: str) -> float:
    """The share of a treebank's inflected content words that get the parents of their lemma."""
    with lzma.open(DATA / "corpora" / f"{language}.conllu.xz", "rt", encoding="utf-8") as corpus:
        tokens = [line.split("\t")[1:4] for line in corpus if line[0].isdigit()]
    pairs = {
        (form, lemma)
        for form, lemma, pos in tokens
        if pos in ("NOUN", "VERB", "ADJ")
        and (form + lemma).isalpha()
        and form.lower() != lemma.lower()
    }
    forms = retrieve(language, (form for form, _ in pairs))
    lemmas = retrieve(language, (lemma for _, lemma in pairs), "--lemmas")
    return sum(a[1] == b[1] for a, b in zip(forms, lemmas, strict=True)) / len(pairs)


def print_paper_split() -> None:
    test = gold("derive", "en", "test")
    attested = {
        tuple(row)
        for split in ("train", "dev", "test")
        for row in rows(gold("derive", "en", split))
    }
    print(
        "\n| derive-en, by row | hybrid | fst | neural | hybrid, 10 best | hybrid, any attested |"
    )
    print("|---" * 6 + "|")
    for name, packs in (
        ("The shipped pack", BUILD / "packs"),
        ("From the training split alone", TRAIN_ONLY),
    ):
        scores = [
            score("en", test, "--pack", packs, "--system", each)
            for each in ("hybrid", "fst", "neural")
        ]
        cells = ("\t".join(row[:2]) for row in rows(test))
        answers = wordkin("derive", "--lang", "en", "--pack", packs, lines=cells).splitlines()
        any_attested = sum(tuple(line.split("\t")[:3]) in attested for line in answers) / len(
            answers
        )
        values = [
            *(each["row_accuracy"] for each in scores),
            scores[0]["row_top10_accuracy"],
            any_attested,
        ]
        print(f"| {name} | " + " | ".join(f"{100 * value:.1f}" for value in values) + " |")


def main() -> None:
    print_real_words()
    print_task("`retrieve`, dictionary words", "retrieve", "test")
    print_task("`retrieve`, text words", "retrieve", "text-test")
    print_task("Gaps", "derive", "test")
    print_paper_split()
    print_coverage()
    print_header("Inflected forms")
    print_row("Same parents as the lemma", map(form_agreement, LANGUAGES))


if __name__ == "__main__":
    main()
