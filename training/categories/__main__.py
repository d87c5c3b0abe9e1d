"""Trains the categories' heads, and writes their weights into the store: `python -m training.categories DATA`."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from scrubjay.assets import multilingual_model, onnx_model
from scrubjay.settings import Settings
from scrubjay_store.judging.categories.categories import WEIGHTS
from scrubjay_store.judging.categories.encoders import EnglishEncoder, MultilingualEncoder
from training.categories import examples
from training.categories.fit import fit

ENGLISH_LEAN, MULTILINGUAL_LEAN = -0.5, -1.0
"""Added to every score. Higher withholds more."""


def groups_of(data):
    """Each with its share of the training. A small source of plain chat counts for more than its size."""
    random.seed(0)
    written, (labelled, rest) = examples.written("examples"), examples.real(data)
    joined = examples.joined(written, [example for source in rest for example in source])
    plain = [(len(source) ** 0.5 / 55, source) for source in rest]
    return [(4, written), (3, labelled), (2, examples.framed()), (2, joined), *plain]


def english_weights(encoder, groups):
    torch.manual_seed(0)
    return fit(encoder.parts, groups, 112, ENGLISH_LEAN)


def multilingual_weights(encoder, groups):
    """A translation's vector lies near its original's, so English does most of the teaching."""
    torch.manual_seed(0)
    fewer = [*groups[:3], *((share, group[::4]) for share, group in groups[3:])]
    return fit(encoder.parts, [(1, examples.written("translated")), *fewer], 64, MULTILINGUAL_LEAN)


def train(data):
    torch.set_num_threads(1)
    groups = groups_of(data)
    english, multilingual = EnglishEncoder(onnx_model(Settings())), MultilingualEncoder(multilingual_model(Settings()))
    np.savez_compressed(WEIGHTS / "english.npz", **english_weights(english, groups))
    np.savez_compressed(WEIGHTS / "multilingual.npz", **multilingual_weights(multilingual, groups))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.categories", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/categories.md)")
    train(parser.parse_args().data)
