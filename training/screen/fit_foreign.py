"""Trains the head that reads other languages. Their vectors lie where English ones do, so English teaches it too."""

import numpy as np
import torch
from torch import nn

from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.screen.foreign import LABELS
from training.judge.fit_model import surprise
from training.screen import public
from training.screen.examples import ANY_REASON, DROPPED, written

FEATURES = 96
STEPS, BATCH = 2500, 128
SCALE = WIDTH**0.5
NOISE = 0.4
"""A translation lies near its original, not on it."""
ANY_KEPT = tuple(label for label in LABELS if label not in DROPPED)


def _labels_of(example):
    """The judge can't tick off a to-do in another language, so a reminder is a task there, and a duty a fact."""
    if example.label != "todo":
        return DROPPED if example.label == ANY_REASON else (example.label,)
    return ("fact",) if example.text.startswith("I") else ("task",)


def groups_of(data, real):
    """Each group is its share of the training, and its (text, possible labels) pairs."""
    labelled = ((2, written("examples")), (5, written("sentences")), (1, real[::6]))
    return [
        *((share, [(example.text, _labels_of(example)) for example in examples]) for share, examples in labelled),
        (2, [(text, DROPPED) for text in public.idle_sentences(data)]),
        (1, [(text, ANY_KEPT) for text in public.personas(data)]),
    ]


def fit_foreign(vector, groups):
    torch.manual_seed(0)
    rows = [row for _, group in groups for row in group]
    shares = torch.tensor([share / len(group) for share, group in groups for _ in group])
    vectors = SCALE * torch.tensor(np.array([vector(text) for text, _ in rows]))
    possible = torch.tensor([[label in labels for label in LABELS] for _, labels in rows])
    head = nn.Sequential(nn.Linear(WIDTH, FEATURES), nn.ReLU(), nn.Linear(FEATURES, len(LABELS)))
    optimiser = torch.optim.AdamW(head.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for batch in torch.multinomial(shares, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        logits = head(vectors[batch] + NOISE * torch.randn(BATCH, WIDTH))
        optimiser.zero_grad()
        surprise(logits, possible[batch]).backward()
        optimiser.step()
        schedule.step()
    head[0].weight.data *= SCALE
    return {name: value.numpy().astype(np.float16) for name, value in head.state_dict().items()}
