"""Trains the screen, and writes its weights into the packages: `python -m training.screen DATA`."""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from scrubjay.assets import judge_model, multilingual_model
from scrubjay.english.language import WEIGHTS_FILE
from scrubjay.settings import Settings
from scrubjay_store.adapters.embedding.multilingual import GRAPH, MultilingualModel
from scrubjay_store.judging.pieces import Pieces
from scrubjay_store.judging.screen.screen import WEIGHTS
from training.screen import graphs, public
from training.screen.examples import of_the_judge, written
from training.screen.fit_english import fit_english
from training.screen.fit_foreign import fit_foreign, groups_of
from training.screen.fit_letters import fit_letters


def train(data):
    random.seed(0)
    torch.manual_seed(0)
    english, multilingual = judge_model(Settings()), multilingual_model(Settings())
    WEIGHTS_FILE.write_bytes(fit_letters(english, multilingual))
    GRAPH.write_bytes(graphs.multilingual())
    (WEIGHTS / "english.onnx").write_bytes(graphs.english())

    real, base = public.candidates(data), dict(np.load(english / "layers.npz"))
    ours = written("examples")
    # Instructions are few and varied, so they are seen twice.
    ours += [example for example in ours if example.label == "command"]
    deltas = fit_english(base, Pieces(english), ours + of_the_judge() + real)
    np.savez_compressed(WEIGHTS / "english.npz", **deltas)
    head = fit_foreign(MultilingualModel(multilingual).vector, groups_of(data, real))
    np.savez_compressed(WEIGHTS / "foreign.npz", **head)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.screen", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/screen.md)")
    train(parser.parse_args().data)
