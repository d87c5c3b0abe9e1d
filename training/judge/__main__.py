"""Trains the judge, writes its weights into the store, and measures it: `python -m training.judge DATA`."""

import argparse
import asyncio
import random
from heapq import nlargest
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.judging.judge import WEIGHTS, Judge
from scrubjay_store.judging.pieces import Pieces
from scrubjay_store.judging.screen.screen import Screen
from scrubjay_store.judging.sketches import Sketcher
from training.judge import graph, measure
from training.judge.altered import restatements, turnabouts
from training.judge.chat import MEASURED, Chat
from training.judge.fit_model import fit_model
from training.judge.fit_sketches import fit_sketches
from training.judge.pairs import presumed, referenced, standing, strangers, written
from training.judge.passes import Passes

HARD_NEGATIVES = 2000


def seed():
    random.seed(0)
    torch.manual_seed(0)


def fit(base, histories, pairs, *, rate, count, easy_share, more=(), start=None):
    pieces = Pieces(base)
    real, friendly = presumed(Sketcher(pieces, WEIGHTS), histories, pairs)
    restated = [found for history in histories for found in restatements(history)]
    passes = Passes([*pairs, *more], real, friendly, restated, count, easy_share)
    deltas = fit_model(dict(np.load(base / "layers.npz")), pieces, passes, rate, start)
    np.savez_compressed(WEIGHTS / "deltas.npz", **deltas)


def first_round(base, histories, pairs):
    seed()
    np.savez_compressed(WEIGHTS / "sketches.npz", **fit_sketches(Pieces(base), pairs, histories, standing()))
    fit(base, histories, pairs, rate=1.5e-3, count=6, easy_share=0.25)
    (WEIGHTS / "graph.onnx").write_bytes(graph.build().SerializeToString())


def second_round(base, histories, pairs):
    """It goes on from the first, and adds what that gets wrong: chiefly unlabelled pairs that look like endings."""
    seed()
    judge = Judge(base)
    unlabelled = dict.fromkeys(chain(*presumed(judge, histories, pairs), strangers(judge, histories)))
    hard = nlargest(HARD_NEGATIVES, unlabelled, key=lambda pair: judge.model.chances(pair.earlier, pair.later)["ends"])
    start = dict(np.load(WEIGHTS / "deltas.npz"))
    fit(base, histories, pairs, rate=7e-4, count=3, easy_share=0.5, more=hard + turnabouts(pairs), start=start)


def train(base, chat):
    histories = chat.training()
    pairs = written() + referenced(histories)
    first_round(base, histories, pairs)
    second_round(base, histories, pairs)


async def report(judge, screen, chat, show_endings):
    print("written", measure.on_written(judge))
    for source in MEASURED:
        figures, endings = await measure.on_histories(judge, screen, chat.held_out(source))
        print(source, figures, flush=True)
        for earlier, later in endings if show_endings else ():
            print(f"  {earlier}\n    {later}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m training.judge", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public data (docs/judge.md)")
    parser.add_argument("--measure", action="store_true", help="only measure the present weights")
    parser.add_argument("--endings", action="store_true", help="print each ending in the held-out histories")
    arguments, base = parser.parse_args(), judge_model(Settings())
    chat = Chat(arguments.data)
    if not arguments.measure:
        train(base, chat)
    asyncio.run(report(Judge(base), Screen(Settings()), chat, arguments.endings))
