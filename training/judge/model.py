"""The cross-encoder in PyTorch, for training: the base model stays fixed, and learns through low-rank deltas."""

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from scrubjay_store.judging.cross_encoder import HEADS, LABELS, LAYERS, WIDTH, distance_tables
from scrubjay_store.judging.pieces import MAX_PAIR
from training.judge.graph import EARLY_LAYERS, EARLY_WIDTH, EPSILON, HEAD_WIDTH

RANK = 12
FIXED_LAYERS = 2
"""The lowest layers learn nothing, which saves time."""
FAST = torch.bfloat16 if torch.backends.cpu.get_cpu_capability() == "AVX512" else torch.float32
"""Older processors only emulate bfloat16."""


def tensor(array):
    return torch.tensor(array, dtype=torch.float32)


class Linear(nn.Module):
    def __init__(self, base, name, learns):
        super().__init__()
        self.name, self.learns = name, learns
        self.weight, self.bias = tensor(base[f"{name}.weight"]).to(FAST), tensor(base[f"{name}.bias"]).to(FAST)
        if learns:
            outputs, inputs = self.weight.shape
            self.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            self.up = nn.Parameter(torch.zeros(outputs, RANK))

    def forward(self, x):
        flat = x.flatten(0, -2).to(FAST)
        y = F.linear(flat, self.weight, self.bias)
        if self.learns:
            y = y.addmm_(flat @ self.down.to(FAST).T, self.up.to(FAST).T)
        return y.unflatten(0, x.shape[:-1])


class Norm(nn.Module):
    def __init__(self, base, name):
        super().__init__()
        self.weight, self.bias = tensor(base[f"{name}.weight"]), tensor(base[f"{name}.bias"])

    def forward(self, x):
        return F.layer_norm(x, (WIDTH,), self.weight, self.bias, EPSILON)


class Layer(nn.Module):
    def __init__(self, base, number):
        super().__init__()
        name, learns = f"deberta.encoder.layer.{number}", number >= FIXED_LAYERS
        self.last = number == LAYERS - 1
        self.projections = nn.ModuleList(
            Linear(base, f"{name}.attention.self.{kind}_proj", learns) for kind in ("query", "key", "value")
        )
        self.tables = [tensor(table) for table in distance_tables(base, number).values()]
        self.mix = Linear(base, f"{name}.attention.output.dense", learns)
        self.widen = Linear(base, f"{name}.intermediate.dense", learns)
        self.narrow = Linear(base, f"{name}.output.dense", learns)
        self.norms = [Norm(base, f"{name}.{part}output.LayerNorm") for part in ("attention.", "")]

    def forward(self, x, padding):
        """`x` is (pair, piece, dimension), and `padding` is minus infinity where a pair has no piece."""
        pairs, length, _ = x.shape
        query, key, value = (
            project(x).view(pairs, length, HEADS, HEAD_WIDTH).permute(2, 0, 1, 3).float().contiguous()
            for project in self.projections
        )
        apart = torch.arange(length)[:, None] - torch.arange(length)

        def by_distance(content, table, distances):
            scores = content.flatten(1, 2) @ table[:, :, MAX_PAIR - length : MAX_PAIR + length - 1]
            return scores.view(HEADS, pairs, length, -1).gather(
                3, (distances + length - 1).expand(HEADS, pairs, -1, -1)
            )

        scores = (
            query @ key.mT + by_distance(query, self.tables[0], apart) + by_distance(key, self.tables[1], -apart).mT
        )
        shares = (scores * (3 * HEAD_WIDTH) ** -0.5 + padding[:, None]).softmax(-1)
        seen = (shares @ value).permute(1, 2, 0, 3).flatten(2)
        if self.last:
            x, seen = x[:, :1], seen[:, :1]
        x = self.norms[0](x + self.mix(seen))
        return self.norms[1](x + self.narrow(F.gelu(self.widen(x))))


class Model(nn.Module):
    def __init__(self, base):
        super().__init__()
        self.norm = Norm(base, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(base, number) for number in range(LAYERS))
        self.pool = Linear(base, "pooler.dense", learns=True)
        # The base model's contradiction, entailment and neutral start off `ends`, `repeats` and `none`.
        weight, bias = tensor(base["classifier.weight"]), tensor(base["classifier.bias"])
        self.weight = nn.Parameter(torch.cat([weight, weight[[0, 2]].mean(0, keepdim=True)]) / 2)
        self.bias = nn.Parameter(torch.cat([bias, torch.tensor([-1.0])]))
        self.early_features, self.early_labels = nn.Linear(WIDTH, EARLY_WIDTH), nn.Linear(EARLY_WIDTH, len(LABELS))

    def forward(self, words, padding):
        """The early head's logits, and the last one's."""
        x = self.norm(words.float())
        for layer in self.layers[:EARLY_LAYERS]:
            x = layer(x, padding)
        early = self.early_labels((F.gelu(self.early_features(x)) + padding[:, :, None]).amax(1))
        for layer in self.layers[EARLY_LAYERS:]:
            x = layer(x, padding)
        return early, F.linear(F.gelu(self.pool(x[:, 0]).float()), self.weight, self.bias)

    def _learned(self):
        found = {"classifier.weight": self.weight, "classifier.bias": self.bias}
        found |= {name: value for name, value in self.named_parameters() if name.startswith("early")}
        for part in self.modules():
            if isinstance(part, Linear) and part.learns:
                found |= {f"{part.name}.weight.up": part.up, f"{part.name}.weight.down": part.down}
        return found

    def deltas(self):
        return {name: value.detach().numpy().astype(np.float16) for name, value in self._learned().items()}

    def load(self, deltas):
        for name, value in self._learned().items():
            value.data = tensor(deltas[name])
