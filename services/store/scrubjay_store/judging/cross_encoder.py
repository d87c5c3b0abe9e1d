"""The model that reads a pair: a public base model, joined to the weights that training/judge makes."""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.adapters.onnx_session import Session, Tensors, quantised
from scrubjay_store.judging.pieces import MAX_PAIR, Pieces

LABELS = ("ends", "repeats", "none", "bears")
LAYERS, HEADS, WIDTH = 12, 6, 384


class CrossEncoder:
    def __init__(self, pieces: Pieces, base: Path, deltas: Path) -> None:
        with np.load(base / "layers.npz") as theirs, np.load(deltas) as ours:
            self._session = Session(deltas.with_name("graph.onnx"), joined(theirs, ours), _shared_tables(base))
        self._pieces = pieces

    def chances(self, earlier: str, later: str) -> dict[str, float]:
        """The chance of each label."""
        words = self._pieces.vectors[self._pieces.of_pair(earlier, later)]
        return dict(zip(LABELS, self._session.run(words).tolist(), strict=True))


def distance_tables(base: Tensors, layer: int) -> dict[str, NDArray[np.float32]]:
    """A layer's key and query for each distance between two pieces, as (head, dimension, distance)."""
    table = base["deberta.encoder.rel_embeddings.weight"].astype(np.float32)
    table = table[len(table) // 2 - MAX_PAIR + 1 : len(table) // 2 + MAX_PAIR]
    table = (table - table.mean(axis=1, keepdims=True)) / table.std(axis=1, keepdims=True)
    table = table * base["deberta.encoder.LayerNorm.weight"] + base["deberta.encoder.LayerNorm.bias"]
    names = (f"deberta.encoder.layer.{layer}.attention.self.{kind}_proj" for kind in ("key", "query"))
    return {
        f"{name}.distances": (base[f"{name}.weight"] @ table.T + base[f"{name}.bias"][:, None]).reshape(
            HEADS, WIDTH // HEADS, -1
        )
        for name in names
    }


@cache
def _shared_tables(base: Path) -> Tensors:
    """No delta changes them."""
    with np.load(base / "layers.npz") as theirs:
        return {name: table for layer in range(LAYERS) for name, table in distance_tables(theirs, layer).items()}


def with_heads(base: Path, weights: Path, layers: int) -> dict[str, NDArray[Any]]:
    """The tensors of a model that reads one text with the base's first layers, and has heads of its own."""
    unused = ("pooler", "classifier", *(f"deberta.encoder.layer.{number}." for number in range(layers, LAYERS)))
    with np.load(base / "layers.npz") as theirs, np.load(weights) as ours:
        heads = {name: ours[name].astype(np.float32) for name in ours if name.startswith("head")}
        return joined({name: theirs[name] for name in theirs if not name.startswith(unused)}, ours, layers) | heads


def joined(base: Tensors, ours: Tensors, layers: int = LAYERS) -> dict[str, NDArray[Any]]:
    """The graph's tensors. We ship small ones whole, and a change to a matrix as the product of two thin ones."""
    tensors: dict[str, NDArray[Any]] = {
        name: ours[name].astype(np.float32) for name in ours if name.startswith("early")
    }
    for layer in range(layers):
        tensors |= distance_tables(base, layer)
    for name in base:
        if not name.startswith(("deberta.encoder.layer.", "deberta.embeddings.LayerNorm", "pooler", "classifier")):
            continue
        tensor = (ours if name in ours else base)[name].astype(np.float32)
        if f"{name}.up" in ours:
            tensor += ours[f"{name}.up"].astype(np.float32) @ ours[f"{name}.down"].astype(np.float32)
        tensors |= quantised(name, tensor) if tensor.ndim == 2 and name.startswith("deberta") else {name: tensor}
    return tensors
