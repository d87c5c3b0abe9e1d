"""Trains the reader: low-rank deltas to the judge's base model, and a head that looks for a telling word."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from scrubjay_store.judging.categories import NAMES
from scrubjay_store.judging.categories.reader import FEATURES, LAYERS, windows_of_pieces
from scrubjay_store.judging.cross_encoder import WIDTH
from training.categories.fit_heads import loss_of, truth_of
from training.categories.typing_habits import retyped
from training.judge.fit_model import batches, padded
from training.judge.graph import Graph, embedded, finished, layers
from training.judge.model import Layer, Linear, Norm

RANK = 6
PASSES = 4
RATE, WARM_UP = 2e-3, 0.015
FIRST_ODDS = -3.0
"""Most sentences touch nothing, so training starts from there."""


class Model(nn.Module):
    def __init__(self, base):
        super().__init__()
        self.norm = Norm(base, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(base, number) for number in range(LAYERS))
        self._learned = {}
        for part in self.modules():
            if isinstance(part, Linear):
                part.learns = True
                part.up = nn.Parameter(torch.zeros(len(part.weight), RANK))
                part.down = nn.Parameter(torch.randn(RANK, part.weight.shape[1]) / part.weight.shape[1] ** 0.5)
                self._learned |= {f"{part.name}.weight.up": part.up, f"{part.name}.weight.down": part.down}
        self.head = nn.ModuleDict({"features": nn.Linear(WIDTH, FEATURES), "scores": nn.Linear(FEATURES, len(NAMES))})
        nn.init.constant_(self.head.scores.bias, FIRST_ODDS)
        self._learned |= dict(self.head.named_parameters("head"))

    def forward(self, words, padding):
        x = self.norm(words.float())
        for layer in self.layers:
            x = layer(x, padding)
        return self.head.scores((F.gelu(self.head.features(x)) + padding[:, :, None]).amax(1))

    def weights(self):
        return {name: value.detach().numpy().astype(np.float16) for name, value in self._learned.items()}


def graph():
    """The same model for ONNX Runtime. It holds no weights."""
    g = Graph()
    words, window, distances = embedded(g)
    features = g.exact_linear(layers(g, words, range(LAYERS), window, distances), "head.features", WIDTH, FEATURES)
    scores = g.exact_linear(g.op("ReduceMax", g.gelu(features), axes=[0]), "head.scores", FEATURES, len(NAMES))
    return finished(g, "categories", scores, len(NAMES)).SerializeToString()


def _one_pass(pieces, groups):
    """Each window and its example. Of a long one that touches a category, nothing tells which window does."""
    for count, group in groups:
        for example in random.sample(group, min(count, len(group))):
            cut = windows_of_pieces(pieces, retyped(example.text))
            if len(cut) == 1 or not example.touches:
                yield random.choice(cut), example


def fit_reader(base, pieces, groups):
    model = Model(base)
    optimiser = torch.optim.AdamW(model.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    for number in range(PASSES):
        cut, examples = zip(*_one_pass(pieces, groups), strict=True)
        truth, steps, losses = truth_of(examples), batches(list(map(len, cut))), []
        for step, batch in enumerate(steps):
            progress = (number + step / len(steps)) / PASSES
            optimiser.param_groups[0]["lr"] = RATE * min(progress / WARM_UP, 1 - progress)
            loss = loss_of(model(*padded([torch.tensor(pieces.vectors[cut[at]]) for at in batch])), truth[batch])
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            losses.append(loss.item())
        print(f"Pass {number + 1}: {len(cut)} sentences, loss {np.mean(losses):.4f}", flush=True)
    return model.weights()
