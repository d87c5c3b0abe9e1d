"""Runs an ONNX graph that holds no weights of its own, one text at a time."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = Mapping[str, NDArray[Any]]

MAX_WEIGHT = 63
"""Seven bits: with eight, sums overflow on processors without VNNI instructions."""


class Session:
    """A run takes one text, since rounding to int8 would let a batch sway its members."""

    def __init__(self, graph: Path, tensors: Tensors, shared: Tensors | None = None) -> None:
        """Those of the `tensors` that are also `shared` are used in place, so several sessions can hold one copy."""
        # It makes a device id and a queue of uploads as it is imported, before any call could turn that off.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        # Otherwise it keeps a plan of its memory for each length of text.
        options.enable_mem_pattern = False
        values = [onnxruntime.OrtValue.ortvalue_from_numpy(tensor) for tensor in tensors.values()]
        options.add_external_initializers(list(tensors), values)
        self._shared = {name: onnxruntime.OrtValue.ortvalue_from_numpy(held) for name, held in (shared or {}).items()}
        for name, value in self._shared.items():
            options.add_initializer(name, value)
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])

    def run(self, words: NDArray[Any], **others: NDArray[Any]) -> NDArray[np.float32]:
        """From a vector for each word piece to the graph's one row of output."""
        row: NDArray[np.float32] = self._session.run(None, {"words": words, **others})[0][0]
        return row


def quantised(name: str, matrix: NDArray[np.float32]) -> dict[str, NDArray[Any]]:
    """A linear layer's matrix as the graph takes it, with a scale for each output."""
    scale = np.abs(matrix).max(axis=1) / MAX_WEIGHT
    return {name: np.ascontiguousarray(np.rint(matrix.T / scale), np.int8), f"{name}.scale": scale}
