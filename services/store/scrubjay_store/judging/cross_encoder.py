"""The model that reads a pair: a public base model, joined to the weights that training/judge makes."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.judging.pieces import MAX_PAIR, Pieces

Tensors = Mapping[str, NDArray[Any]]

LABELS = ("ends", "repeats", "none", "bears")
LAYERS, HEADS, WIDTH = 12, 6, 384
MAX_WEIGHT = 63
"""Seven bits: with eight, sums overflow on processors without VNNI instructions."""


class CrossEncoder:
    def __init__(self, pieces: Pieces, base: Path, weights: Path) -> None:
        # It makes a device id and a queue of uploads as it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # Otherwise it keeps a plan of its memory for each length of pair.
        options.enable_mem_pattern = False
        with np.load(base / "layers.npz") as theirs, np.load(weights / "deltas.npz") as ours:
            tensors = _joined(theirs, ours)
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in tensors.values()]
        options.add_external_initializers(list(tensors), values)
        self._session = onnxruntime.InferenceSession(
            weights / "graph.onnx", options, providers=["CPUExecutionProvider"]
        )
        self._pieces = pieces

    def chances(self, earlier: str, later: str) -> dict[str, float]:
        """The chance of each label. One pair a run, since rounding to int8 would let a batch sway its members."""
        words = self._pieces.vectors[self._pieces.of_pair(earlier, later)]
        return dict(zip(LABELS, self._session.run(None, {"words": words})[0][0].tolist(), strict=True))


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


def _joined(base: Tensors, ours: Tensors) -> dict[str, NDArray[Any]]:
    """The graph's tensors. We ship small ones whole, and a change to a matrix as the product of two thin ones."""
    tensors: dict[str, NDArray[Any]] = {
        name: ours[name].astype(np.float32) for name in ours if name.startswith("early")
    }
    for layer in range(LAYERS):
        tensors |= distance_tables(base, layer)
    for name in base:
        if not name.startswith(("deberta.encoder.layer.", "deberta.embeddings.LayerNorm", "pooler", "classifier")):
            continue
        tensor = (ours if name in ours else base)[name].astype(np.float32)
        if f"{name}.up" in ours:
            tensor += ours[f"{name}.up"].astype(np.float32) @ ours[f"{name}.down"].astype(np.float32)
        if tensor.ndim == 2 and name.startswith("deberta"):
            scale = tensors[f"{name}.scale"] = np.abs(tensor).max(axis=1) / MAX_WEIGHT
            tensor = np.ascontiguousarray(np.rint(tensor.T / scale), np.int8)
        tensors[name] = tensor
    return tensors
