"""Runs commands side by side, and formats what they took."""

import os
import shutil
import statistics
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
WORK = BUILD / "bench" / "work"
WORDKIN = BUILD / "bin" / "wordkin"
PEER_PYTHON = BUILD / "peers" / "bin" / "python"
NOTHING = Path(os.devnull)

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Figure:
    """One value for each round. Arithmetic pairs the rounds, which ran side by side."""

    values: Sequence[float]

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    def __truediv__(self, other: "Figure") -> "Figure":
        return Figure([a / b for a, b in zip(self.values, other.values, strict=True)])

    def per(self, count: float) -> "Figure":
        """Turns seconds into a rate."""
        return Figure([count / value for value in self.values])

    def __format__(self, spec: str) -> str:
        least, most = min(self.values), max(self.values)
        return f"{self.median:{spec}}" + (
            f" ({least:{spec}}–{most:{spec}})" if least < most else ""
        )


@dataclass(frozen=True)
class Timing:
    seconds: Figure
    megabytes: float

    def as_start(self) -> str:
        return f"{self.seconds.median * 1000:,.0f} ms, {self.megabytes:.0f} MB"


@dataclass
class Bench:
    data: Path
    rounds: int
    scale: float
    disagreed: bool = False

    def size(self, usual: int) -> int:
        return max(1, round(usual * self.scale))

    def agree(self, share: float, least: float = 1) -> str:
        """Describes how far outputs agree. Too little fails the whole run."""
        self.disagreed |= share < least
        text = "identical" if share == 1 else f"{share:.2%}"
        return text if share >= least else f"**{text}: too few**"

    def time(
        self, commands: Mapping[str, Command], source: Path, cores: int = 1, rounds: int = 0
    ) -> dict[str, Timing]:
        """Takes the commands in turn in each round, and throws their output away."""
        runs = [
            {name: launch(command, source, NOTHING, cores) for name, command in commands.items()}
            for _ in range(rounds or self.rounds)
        ]
        return {
            name: Timing(Figure([run[name][0] for run in runs]), max(run[name][1] for run in runs))
            for name in commands
        }


def pinned(command: Command, cores: int = 1) -> list[str]:
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    return ["taskset", "--cpu-list", ",".join(map(str, allowed)), *map(str, command)]


def launch(command: Command, source: Path, target: Path, cores: int = 1) -> tuple[float, float]:
    """The seconds and megabytes of the whole process."""
    if target != NOTHING:
        target.write_bytes(b"")
    script = Path(__file__).with_name("launch.py")
    launcher: Command = [sys.executable, "-I", "-S", script, source, target]
    done = subprocess.run(pinned([*launcher, *command], cores), capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}")
    seconds, kilobytes = done.stdout.split()
    return float(seconds), int(kilobytes) * 1024 / 1e6


def output_of(command: Command, source: Path, cores: int = 1) -> str:
    launch(command, source, WORK / "output", cores)
    return (WORK / "output").read_text("utf-8")


def skip(name: str, remedy: str) -> None:
    print(f"Skipped {name}, which is absent: `{remedy}`\n")


def has_program(name: str, package: str) -> bool:
    if not (found := shutil.which(name)):
        skip(name, f"apt install {package}")
    return bool(found)


def has_python_peer(package: str) -> bool:
    found = any((BUILD / "peers").glob(f"lib/*/site-packages/{package.replace('-', '_')}"))
    if not found:
        venv = "build/env/bin/python -m venv build/peers"
        skip(package, f"{venv} && build/peers/bin/pip install {package}")
    return found


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_header(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")


def share_equal(these: Iterable[object], those: Iterable[object]) -> float:
    return statistics.fmean(a == b for a, b in zip(these, those, strict=True))
