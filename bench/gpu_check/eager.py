"""The stored network in plain PyTorch: the oracle of the check, and the peer of its timings."""

import itertools
import json
import math
from pathlib import Path
from typing import Any

import torch
from torch.nn import functional

# In the order of neural/architecture.h.
LAYERS = """forward_tokens backward_tokens forward backward upper_forward_input upper_backward_input
upper_forward upper_backward memory keys start class_head echoes cursor decoder output emissions
queries""".split()  # noqa: SIM905
FIRST_LETTER, UNKNOWN, CAPITALIZED, RETRIEVE, LOWEST_SCORE = 5, 4, 1, 3, -16


class Stored:
    """A network.safetensors file, in floats."""

    def __init__(self, path: Path) -> None:
        data = bytearray(path.read_bytes())
        body = 8 + int.from_bytes(data[:8], "little")
        header = json.loads(data[8:body])
        self.metadata: dict[str, str] = header["__metadata__"]

        def tensor(name: str) -> Any:
            begin, end = header[name]["data_offsets"]
            kind = torch.int8 if header[name]["dtype"] == "I8" else torch.float32
            values = torch.frombuffer(data[body + begin : body + end], dtype=kind)
            return values.view(header[name]["shape"]).float()

        self.weights = {name: tensor(name) * tensor(f"{name}.scale")[:, None] for name in LAYERS}
        self.biases = {
            name: tensor(f"{name}.bias") if f"{name}.bias" in header else torch.zeros(len(weights))
            for name, weights in self.weights.items()
        }


class Eager:
    """Scores given scripts, with PyTorch's own GRU layers (cuDNN on a GPU)."""

    def __init__(self, stored: Stored, device: str, dtype: Any) -> None:
        self.device, self.dtype = device, dtype
        self.weights = {name: each.to(device, dtype) for name, each in stored.weights.items()}
        self.biases = {name: each.to(device, dtype) for name, each in stored.biases.items()}
        self.tokens, self.emissions = len(self.weights["echoes"]), len(self.weights["emissions"])
        letters = stored.metadata["letters"]
        self.numbers = {letter: FIRST_LETTER + i for i, letter in enumerate(letters)}
        weights, biases = self.weights, self.biases
        # A table of gates is a layer that reads one-hot tokens.
        self.grus = {name: self.gru(name, weights[f"{name}_tokens"].T, 0) for name in LAYERS[2:4]}
        for name in "upper_forward", "upper_backward":
            self.grus[name] = self.gru(name, weights[f"{name}_input"], biases[f"{name}_input"])
        both = torch.cat([weights["cursor"], weights["echoes"].T], 1)
        self.grus["decoder"] = self.gru("decoder", both, biases["cursor"])

    def gru(self, name: str, input_weights: Any, input_bias: Any) -> Any:
        layer = torch.nn.GRU(input_weights.size(1), self.weights[name].size(1), batch_first=True)
        layer.to(self.device, self.dtype).requires_grad_(False)
        layer.weight_ih_l0[:], layer.bias_ih_l0[:] = input_weights, input_bias
        layer.weight_hh_l0[:], layer.bias_hh_l0[:] = self.weights[name], self.biases[name]
        layer.flatten_parameters()
        return layer

    def linear(self, name: str, *inputs: Any) -> Any:
        return functional.linear(torch.cat(inputs, -1), self.weights[name], self.biases[name])

    def one_hot(self, tokens: Any) -> Any:
        return functional.one_hot(tokens, self.tokens).to(self.dtype)

    def prepare(self, words: list[str], scripts: list[list[int]], size: int) -> list[Any]:
        """The words are sorted by length. Each batch has one length, and scripts end in -1."""
        batches = []
        for _, group in itertools.groupby(range(len(words)), lambda i: len(words[i])):
            indices = list(group)
            for at in range(0, len(indices), size):
                rows = indices[at : at + size]
                steps = max(len(scripts[i]) for i in rows)
                letters = [[self.numbers.get(letter, UNKNOWN) for letter in words[i]] for i in rows]
                actions = [scripts[i] + [-1] * (steps - len(scripts[i])) for i in rows]
                batches.append((torch.tensor(letters), torch.tensor(actions)))
        return batches

    def encode(self, letters: Any) -> Any:
        def read(name: str, inputs: Any) -> Any:
            return self.grus[name](inputs)[0]

        first = functional.pad(letters, (1, 0), value=self.emissions + CAPITALIZED)
        last = functional.pad(letters, (0, 1), value=self.emissions + RETRIEVE)
        left = read("forward", self.one_hot(first))
        lower = torch.cat([left, read("backward", self.one_hot(last.flip(1))).flip(1)], -1)
        backward = read("upper_backward", lower.flip(1)).flip(1)
        return self.linear("memory", read("upper_forward", lower), backward).tanh()

    def score_batch(self, letters: Any, padded: Any) -> Any:
        memory = self.encode(letters)
        start = self.linear("start", memory[:, 0], memory[:, -1]).tanh()
        actions = padded.clamp(min=0)
        moves = actions >= self.emissions
        reached = ((actions - self.emissions) // 2 * moves).cummax(1).values
        cursors = functional.pad(reached[:, :-1], (1, 0))
        echoes = torch.where(moves, self.emissions + actions % 2, actions)
        echoes = functional.pad(echoes[:, :-1], (1, 0), value=self.emissions + RETRIEVE)
        under = memory.gather(1, cursors[..., None].expand(-1, -1, memory.size(2)))
        states = self.grus["decoder"](torch.cat([under, self.one_hot(echoes)], -1), start[None])[0]
        output = self.linear("output", states, under).tanh()
        queries = self.linear("queries", output).unflatten(2, (2, -1))
        pointers = torch.einsum("bsqk,bpk->bspq", queries, self.linear("keys", memory))
        behind = torch.arange(memory.size(1), device=self.device) <= cursors[..., None]
        pointers = pointers.masked_fill(behind[..., None], -math.inf).flatten(2)
        logits = torch.cat([self.linear("emissions", output), pointers], -1).float().log_softmax(-1)
        steps = logits.gather(2, actions[..., None])[..., 0]
        return steps.masked_fill(padded < 0, 0).sum(1).clamp(min=LOWEST_SCORE)

    def score(self, batches: list[Any]) -> list[float]:
        with torch.inference_mode():
            moved = ([each.to(self.device, non_blocking=True) for each in pair] for pair in batches)
            return list(torch.cat([self.score_batch(*pair) for pair in moved]).tolist())
