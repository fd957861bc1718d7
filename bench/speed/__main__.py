"""Times wordkin beside its peers, and prints Markdown tables."""

import argparse
import os
import sys
from pathlib import Path

from . import compounds, core, corpus, engine, lookup, network, python, release, scaling
from .measure import BUILD, ROOT, Bench

SECTIONS = {
    "lookup": lookup.run,
    "network": network.run,
    "core": core.run,
    "engine": engine.run_languages,
    "release": release.run,
    "interfaces": engine.run_interfaces,
    "threads": engine.run_threads,
    "compounds": compounds.run,
    "scaling": scaling.run,
    "corpus": corpus.run,
    "text": corpus.run_text,
    "python": python.run,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("sections", nargs="*", choices=SECTIONS, help="by default, all")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data", help="gold data")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each command (3)")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the inputs' sizes (1)")
    parser.add_argument("--avx2", action="store_true", help="let no program use AVX-512")
    arguments = parser.parse_args()
    if arguments.avx2:
        os.environ["LD_PRELOAD"] = str(BUILD / "lib/libwordkin_only_avx2.so")
        for name in "CT2_FORCE_CPU_ISA", "MKL_ENABLE_INSTRUCTIONS", "ONEDNN_MAX_CPU_ISA":
            os.environ[name] = "AVX2"
    bench = Bench(arguments.data, arguments.rounds, arguments.scale)
    print("A figure is the median of its rounds, with the least and the greatest in brackets.")
    for name in arguments.sections or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        SECTIONS[name](bench)
    return 1 if bench.disagreed else 0


sys.exit(main())
