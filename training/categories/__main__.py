"""Trains the categories' models, and writes their weights into the store: `python -m training.categories DATA`."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from scrubjay.assets import judge_model, multilingual_model, onnx_model
from scrubjay.settings import Settings
from scrubjay_store.judging.categories.categories import WEIGHTS
from scrubjay_store.judging.categories.encoders import EnglishEncoder, MultilingualEncoder
from scrubjay_store.judging.pieces import Pieces
from training.categories import examples
from training.categories.fit_heads import fit_heads
from training.categories.fit_reader import fit_reader, graph

MULTILINGUAL_LEAN = -1.0
"""Added to every score. Higher withholds more."""


def groups_of(data):
    """Each with its share: how many of it a pass reads. A small source of plain chat counts for more than its size."""
    written, (labelled, rest) = examples.written("examples"), examples.real(data)
    joined = examples.joined(written, [example for source in rest for example in source])
    plain = [(round(22 * len(source) ** 0.5), source) for source in rest]
    return [(len(written), written), (len(labelled), labelled), (1500, examples.framed()), (1500, joined), *plain]


def reader(groups):
    folder = judge_model(Settings())
    (WEIGHTS / "reader.onnx").write_bytes(graph())
    return fit_reader(dict(np.load(folder / "layers.npz")), Pieces(folder), groups)


def english(groups):
    return fit_heads(EnglishEncoder(onnx_model(Settings())).parts, groups, 112)


def multilingual(groups):
    """A translation's vector lies near its original's, so English does most of the teaching."""
    fewer = [*groups[:2], *((share, group[::4]) for share, group in groups[2:])]
    encoder = MultilingualEncoder(multilingual_model(Settings()))
    return fit_heads(encoder.parts, [(1600, examples.written("translated")), *fewer], 64, MULTILINGUAL_LEAN)


PARTS = {part.__name__: part for part in (reader, english, multilingual)}


def train(data, only):
    torch.set_num_threads(1)
    for name in only or PARTS:
        random.seed(0)
        torch.manual_seed(0)
        np.savez_compressed(WEIGHTS / f"{name}.npz", **PARTS[name](groups_of(data)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.categories", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/categories.md)")
    parser.add_argument("--only", nargs="+", choices=PARTS, help="train only these weights")
    train(**vars(parser.parse_args()))
