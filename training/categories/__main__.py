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


def groups_of(data):
    random.seed(0)
    written, (labelled, rest) = examples.written("examples"), examples.real(data)
    return [(4, written), (2, examples.framed()), (2, examples.joined(written, rest)), (3, labelled), (5, rest)]


def train(data):
    torch.manual_seed(0)
    torch.set_num_threads(1)
    groups = groups_of(data)
    english, multilingual = EnglishEncoder(onnx_model(Settings())), MultilingualEncoder(multilingual_model(Settings()))
    np.savez_compressed(WEIGHTS / "english.npz", **fit(english.parts, groups, lean=0))
    np.savez_compressed(WEIGHTS / "multilingual.npz", **fit(multilingual.parts, groups, lean=0))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.categories", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/categories.md)")
    train(parser.parse_args().data)
