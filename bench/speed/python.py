"""The Python package beside the C++ interface that it wraps."""

import importlib
import os
import sys
import time
import timeit

from . import inputs, measure
from .engine import in_process
from .measure import BUILD, Bench, Figure


def run(bench: Bench) -> None:
    sys.path.insert(0, str(BUILD / "python"))
    package = importlib.import_module("wordkin")
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    measure.print_header("German batches", "C++, thousand words/s", "Python", "Share")
    for method, make in (("retrieve", inputs.distinct), ("derive", inputs.cells)):
        source = make(bench, "de", bench.size(30_000))
        rows = [line.split("\t") for line in source.read_text("utf-8").splitlines()]
        columns = list(zip(*rows, strict=True))
        native, wrapped = [], []
        for _ in range(bench.rounds):
            native.append(in_process("^engine: hybrid(/|$)", source).popitem()[1] / 1000)
            getattr(package.load("de", cache=False), method)(*(each[:1000] for each in columns))
            call = getattr(package.load("de"), method)
            start = time.perf_counter()
            call(*columns)
            wrapped.append(len(rows) / (time.perf_counter() - start) / 1000)
        ours, theirs = Figure(wrapped), Figure(native)
        measure.print_row(f"`{method}`", f"{theirs:.0f}", f"{ours:.0f}", f"{ours / theirs:.0%}")
    print()
    measure.print_header("One cached call", "µs")
    for statement in ('de.retrieve("Handschuh")', 'de.derive("Baum", "DIMINUTIVE")'):
        timer = timeit.Timer(statement, statement, globals={"de": package.load("de")})
        measure.print_row(f"`{statement}`", f"{Figure(timer.repeat(bench.rounds, 10**6)):.2f}")
    os.sched_setaffinity(0, cores)
