"""Trains the judge and writes its weights into the store: `python -m training.judge DATA`."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.judging.judge import READERS, WEIGHTS
from scrubjay_store.judging.pieces import Pieces
from scrubjay_store.judging.sketches import Sketcher
from training.judge import graph
from training.judge.altered import restatements, turnabouts
from training.judge.chat import Chat
from training.judge.fit_model import fit_model, rounded
from training.judge.fit_sketches import fit_sketches
from training.judge.pairs import lookalikes, presumed, referenced, standing, strangers, written
from training.judge.passes import Passes


def seed(number):
    random.seed(number)
    torch.manual_seed(number)


def fit(base, histories, pairs, *, rate, count, hard=(), start=None):
    pieces, labelled = Pieces(base), pairs + turnabouts(pairs)
    sketcher = Sketcher(pieces, WEIGHTS)
    real, friendly = presumed(sketcher, histories, [*pairs, *hard])
    unlabelled = {"real": real, "friendly": friendly}
    unlabelled |= {"strangers": strangers(sketcher, histories), "lookalikes": lookalikes(sketcher, histories)}
    restated = [found for history in histories for found in restatements(history)]
    passes = Passes(labelled, unlabelled, restated, count, hard)
    return fit_model(dict(np.load(base / "layers.npz")), pieces, passes, rate, start)


def train(base, histories):
    pairs, hard = written() + referenced(histories, "labels"), referenced(histories, "hard")
    seed(0)
    np.savez_compressed(WEIGHTS / "sketches.npz", **fit_sketches(Pieces(base), pairs, histories, standing()))
    (WEIGHTS / "graph.onnx").write_bytes(graph.build().SerializeToString())
    for number, name in enumerate(READERS):
        seed(number)
        start = fit(base, histories, pairs, rate=1.5e-3, count=5)
        deltas = fit(base, histories, pairs, rate=7e-4, count=3, hard=hard, start=start)
        np.savez_compressed(WEIGHTS / name, **rounded(deltas))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/judge.md)")
    train(judge_model(Settings()), Chat(parser.parse_args().data).training())
