"""Times CTranslate2 in int8 on one thread: `ctranslate2_model.py FOLDER WORDS`. Prints JSON.

It has no recurrent layers, so the model is the nearest that it runs: a Transformer with our width
and layers, and about as many weights. Those are random, so the lengths of outputs are set: four
steps, as many as wordkin's edit scripts take. Of several batch sizes, the fastest counts.
"""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
from ctranslate2.specs import TransformerSpec

WIDTH, INNER, HEADS, LAYERS, STEPS = 96, 384, 2, (2, 1), 4
TOKENS = ["<unk>", "<s>", "</s>", *"abcdefghijklmnopqrstuvwxyzäöüß-", *map(str, range(30))]
BATCHES = [32, 128, 512]
WORDS = 4096

random = np.random.default_rng(1)


def weights(*shape: int) -> Any:
    return random.normal(0, 0.1, shape).astype(np.float32)


def fill(block: Any, *shapes: tuple[int, int]) -> None:
    block.layer_norm.gamma, block.layer_norm.beta = 1 + weights(WIDTH), weights(WIDTH)
    linears = block.linear if hasattr(block, "linear") else [block.linear_0, block.linear_1]
    for linear, shape in zip(linears, shapes, strict=True):
        linear.weight, linear.bias = weights(*shape), weights(shape[0])


def save_model(folder: Path) -> None:
    spec = TransformerSpec.from_config(LAYERS, HEADS)
    square = (WIDTH, WIDTH)
    for half in spec.encoder, spec.decoder:
        half.layer_norm.gamma, half.layer_norm.beta = 1 + weights(WIDTH), weights(WIDTH)
        for layer in half.layer:
            fill(layer.self_attention, (3 * WIDTH, WIDTH), square)
            fill(layer.ffn, (INNER, WIDTH), (WIDTH, INNER))
    for layer in spec.decoder.layer:
        fill(layer.attention, square, (2 * WIDTH, WIDTH), square)
    for table in spec.encoder.embeddings[0], spec.decoder.embeddings, spec.decoder.projection:
        table.weight = weights(len(TOKENS), WIDTH)
    spec.register_source_vocabulary(TOKENS)
    spec.register_target_vocabulary(TOKENS)
    spec.validate()
    spec.optimize(quantization="int8")
    folder.mkdir(exist_ok=True)
    spec.save(str(folder))


def best_rate(count: int, work: Callable[[int], object]) -> float:
    seconds = []
    for batch in BATCHES:
        start = time.perf_counter()
        work(batch)
        seconds.append(time.perf_counter() - start)
    return count / min(seconds)


def main() -> None:
    folder, path = map(Path, sys.argv[1:])
    save_model(folder)
    model = ctranslate2.Translator(str(folder), compute_type="int8", intra_threads=1)
    sources = [list(word.lower()) for word in path.read_text("utf-8").splitlines()[:WORDS]]
    targets = [["0"] * (STEPS - 1)] * len(sources)  # Scoring adds the end.
    rates = {
        "network: scoring, CTranslate2": best_rate(
            len(sources), lambda batch: model.score_batch(sources, targets, max_batch_size=batch)
        ),
        "network: decoding, CTranslate2": best_rate(
            len(sources),
            lambda batch: model.translate_batch(
                sources,
                max_batch_size=batch,
                beam_size=1,
                min_decoding_length=STEPS,
                max_decoding_length=STEPS,
            ),
        ),
    }
    print(json.dumps(rates))


main()
