"""Trains the judge, writes its weights into the store, and measures it: `python -m training.judge DATA`."""

import argparse
import random
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import torch

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.judging.judge import WEIGHTS, Judge
from scrubjay_store.judging.pieces import Pieces
from scrubjay_store.judging.sketches import Sketcher
from training.judge import graph, measure
from training.judge.altered import restatements
from training.judge.chat import MEASURED, Chat
from training.judge.fit_model import fit_model
from training.judge.fit_sketches import fit_sketches
from training.judge.pairs import presumed, referenced, standing, written
from training.judge.passes import Passes


def train(base, chat):
    random.seed(0)
    torch.manual_seed(0)
    pieces, histories = Pieces(base), chat.training()
    pairs = written() + referenced(histories)
    sketches = fit_sketches(pieces, pairs, histories, standing())
    np.savez_compressed(WEIGHTS / "sketches.npz", **sketches)
    real, friendly = presumed(Sketcher(pieces, WEIGHTS), histories, pairs)
    restated = [found for history in histories for found in restatements(history)]
    passes = Passes(pairs, real, friendly, restated)
    deltas = fit_model(dict(np.load(base / "layers.npz")), pieces, passes)
    np.savez_compressed(WEIGHTS / "deltas.npz", **deltas)
    (WEIGHTS / "graph.onnx").write_bytes(graph.build().SerializeToString())


def report(judge, chat, show_endings):
    print("written", measure.on_written(judge))
    for source in MEASURED:
        figures, endings = measure.on_histories(judge, chat.held_out(source))
        print(source, figures, flush=True)
        for earlier, later in endings if show_endings else ():
            print(f"  {earlier}\n    {later}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/judge.md)")
    parser.add_argument("--measure", action="store_true", help="only measure the present weights")
    parser.add_argument("--endings", action="store_true", help="print each ending in the held-out histories")
    arguments, base = parser.parse_args(), judge_model(Settings())
    with TemporaryDirectory() as scratch:
        chat = Chat(arguments.data, Path(scratch))
        if not arguments.measure:
            train(base, chat)
        report(Judge(base), chat, arguments.endings)
