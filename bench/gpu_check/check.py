"""Builds the network's GPU path against this Python's PyTorch, checks it and times it."""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from array import array
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import torch
from eager import LAYERS, Eager, Stored

ROOT = Path(__file__).resolve().parents[2]
# The part of the product that needs only the standard library and LibTorch.
SOURCES = [
    *(
        f"neural/torch/{name}.cc"
        for name in ("backend", "device", "ops", "optimizer", "script_loss")
    ),
    *(
        f"neural/{name}.cc"
        for name in ("architecture", "layout", "script", "script_batch", "search")
    ),
    "bench/gpu_check/driver.cc",
]
CORES = len(os.sched_getaffinity(0))
BATCH = 4096
# The most that a score, a natural logarithm, may differ from the oracle's.
TOLERANCES = {"float": 0.002, "half": 0.1, "searching": 0.1}


def build(folder: Path) -> Path:
    installed = Path(torch.__file__).parent
    compiler = os.environ.get("CXX", "c++")
    abi = f"-D_GLIBCXX_USE_CXX11_ABI={int(torch.compiled_with_cxx11_abi())}"
    flags = ["-std=c++20", "-O2", abi, f"-I{ROOT}", "-isystem", f"{installed}/include"]

    def compile_one(source: str) -> Path:
        target = folder / f"{Path(source).stem}.o"
        subprocess.run([compiler, *flags, "-c", ROOT / source, "-o", target], check=True)
        return target

    with ThreadPoolExecutor(CORES) as pool:
        objects = list(pool.map(compile_one, SOURCES))
    # As in neural/torch/CMakeLists.txt.
    libraries = ["-Wl,--no-as-needed", "-ltorch", "-ltorch_cpu", "-lc10", "-pthread"]
    paths = [f"-L{installed}/lib", f"-Wl,-rpath,{installed}/lib", "-Wl,--allow-shlib-undefined"]
    subprocess.run([compiler, *objects, *paths, *libraries, "-o", folder / "driver"], check=True)
    return folder / "driver"


def make_compounds(count: int) -> list[tuple[str, str]]:
    """Distinct pairs of our German sample words, sorted by length, with the network's output."""
    lines = (ROOT / "data/samples/de.tsv").read_text("utf-8").lower().splitlines()[1:]
    parts = {part for line in lines for part in line.split()}
    short = sorted(part for part in parts if part.isalpha() and 2 < len(part) < 9)
    pairs = (divmod(i, len(short)) for i in random.Random(1).sample(range(len(short) ** 2), count))
    words = [(short[a] + short[b], f"{short[a]}\0{short[b]}\2") for a, b in pairs]
    return sorted(words, key=lambda pair: len(pair[0]))


def write_job(folder: Path, stored: Stored, words: list[tuple[str, str]]) -> None:
    tensors = [each[name] for name in LAYERS for each in (stored.weights, stored.biases)]
    values = array("f", torch.cat([tensor.flatten() for tensor in tensors]).tolist())
    (folder / "weights").write_bytes(values.tobytes())
    slots, hidden = len(stored.metadata["slots"].split()), int(stored.metadata["hidden"])
    architecture = [stored.metadata["letters"], "x" * slots, "x" * hidden]
    for name, lines in ("architecture", architecture), ("words", map("\n".join, words)):
        (folder / name).write_text("\n".join(lines), "utf-32-le")


def time_rounds(count: int, work: Callable[[], object]) -> list[float]:
    rates = []
    for _ in range(4):
        start = time.perf_counter()
        work()
        rates.append(count / (time.perf_counter() - start))
    return rates[1:]  # The first warms up.


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/gpu", description=__doc__)
    parser.add_argument("--device", choices=["cuda", "cpu"], default="cuda")
    parser.add_argument("--threads", type=int, default=min(CORES, 8))
    parser.add_argument("--words", type=int, help="by default 500,000, or 5,000 on a CPU")
    arguments = parser.parse_args()
    if arguments.device == "cuda" and not torch.cuda.is_available():
        parser.error("PyTorch finds no CUDA GPU; --device cpu runs the same code without one")
    return arguments


def check(results: dict[str, list[list[float]]], expected: list[float]) -> bool:
    passed = []
    for name, tolerance in TOLERANCES.items():
        pairs = zip(results[f"{name}-scores"][0], expected, strict=True)
        errors = [abs(found - right) for found, right in pairs]
        passed.append(all(error <= tolerance for error in errors))
        print(f"{name}: scores differ from the oracle's by {max(errors):.4f} at most ({tolerance})")
    first, *_, last = results["losses"][0]
    print(f"training: the loss falls from {first:.2f} to {last:.2f} (to a quarter)")
    return all(passed) and last < first / 4


def main() -> int:
    arguments = parse_arguments()
    device, cuda = arguments.device, arguments.device == "cuda"
    folder = ROOT / "build" / "gpu"
    folder.mkdir(parents=True, exist_ok=True)
    stored = Stored(ROOT / "data/packs/de/network.safetensors")
    pairs = make_compounds(arguments.words or (500_000 if cuda else 5000))
    write_job(folder, stored, pairs)
    print(f"PyTorch {torch.__version__} on {torch.cuda.get_device_name() if cuda else 'the CPU'}")
    command = [str(build(folder)), str(folder), device, str(arguments.threads)]
    results: dict[str, list[list[float]]] = defaultdict(list)
    for line in subprocess.check_output(command, text=True).splitlines():
        name, *numbers = line.split()
        results[name].append([float(number) for number in numbers])

    words = [word for word, _ in pairs]
    scripts = [[int(action) for action in script] for script in results["script"]]
    torch.backends.cudnn.allow_tf32 = False
    oracle, peer = Eager(stored, device, torch.float32), Eager(stored, device, torch.float16)
    batches = oracle.prepare(words, scripts, BATCH)
    passed = check(results, oracle.score(batches))
    rates = {
        "wordkin, half, scoring": results["half-rates"][0],
        "wordkin, half, scoring and proposing": results["searching-rates"][0],
        "wordkin, float, scoring": results["float-rates"][0],
        "eager, half, scoring from strings": time_rounds(
            len(words), lambda: peer.score(peer.prepare(words, scripts, BATCH))
        ),
        "eager, half, scoring from tensors": time_rounds(len(words), lambda: peer.score(batches)),
    }
    ours = statistics.median(results["half-rates"][0])
    print(f"\n| {len(words):,} words | Words/s | The first row over this |\n|---|---|---|")
    for name, values in rates.items():
        rate = statistics.median(values)
        print(
            f"| {name} | {rate:,.0f} ({min(values):,.0f}–{max(values):,.0f}) | {ours / rate:.1f} |"
        )
    print("\nPassed." if passed else "\nFAILED.")
    return 0 if passed else 1


sys.exit(main())
