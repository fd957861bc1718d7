"""The network alone: the int8 kernels against LibTorch and CTranslate2."""

import json
import subprocess

from . import engine, inputs, measure
from .measure import PEER_PYTHON, ROOT, WORK, Bench, Figure

JOBS = ["scoring", "decoding"]


def run(bench: Bench) -> None:
    words = inputs.distinct(bench, "de", bench.size(20_000))
    peer = measure.has_python_peer("ctranslate2")
    script = [PEER_PYTHON, ROOT / "bench/peers/ctranslate2_model.py", WORK / "ctranslate2", words]
    rounds = []
    for _ in range(bench.rounds):
        rates = engine.in_process("^network", words)
        if peer:
            rates |= json.loads(subprocess.check_output(measure.pinned(script)))
        rounds.append(rates)
    figures = {name: Figure([rates[name] for rates in rounds]) for name in rounds[0]}
    others = ["LibTorch", *(["CTranslate2"] if peer else [])]
    measure.print_header(
        "German, thousand words/s", "int8", *others, *(f"Over {x}" for x in others)
    )
    for job in JOBS:
        ours, *theirs = (figures[f"network: {job}, {name}"] for name in ["int8", *others])
        rates_cells = (f"{figure.median / 1000:.1f}" for figure in (ours, *theirs))
        measure.print_row(job, *rates_cells, *(f"{ours / figure:.1f}" for figure in theirs))
    if peer:
        ours_size = (ROOT / "data/packs/de/network.safetensors").stat().st_size
        theirs_size = (WORK / "ctranslate2/model.bin").stat().st_size
        print(f"\nThe models take {ours_size // 1000} kB (ours) and {theirs_size // 1000} kB.")
    outputs = [
        measure.output_of(engine.wordkin(f"retrieve --system neural --backend {name}"), words)
        for name in ("int8", "torch")
    ]
    parents = ([line.split("\t")[1] for line in output.splitlines()] for output in outputs)
    print(f"\nint8 and LibTorch decode alike: {bench.agree(measure.share_equal(*parents), 0.98)}")
