"""Teaches the sketches to bring together the pairs that matter, and few of the pairs of ordinary chat."""

import random

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.sketches import CUE_UNIT, MAX_INT8, TOPIC_LENGTH, sketched_pieces

SIDES = ("earlier", "later")
STEPS, BATCH = 900, 192
SHARPNESS = 16
THRESHOLD = 8000
"""The store's. Its cheap tests then drop most of the pairs that only just reach it."""
BANTER_SHARE = 1
TURN_RATE = 5e-4
CUE_REACH = MAX_INT8**2 / TOPIC_LENGTH**2
COMMON_DIRECTIONS = 2
"""The word vectors' two main directions say how common a word is, not what it means. The cues take their place."""
CHAT_COST = 80
"""How much worse it is to pass every pair of a chat than to miss every pair that matters."""


class Sketches(nn.Module):
    def __init__(self, vectors):
        super().__init__()
        self.vectors = torch.tensor(vectors, dtype=torch.float32)
        centred = self.vectors - self.vectors.mean(0)
        _, spread, axes = torch.linalg.svd(self.vectors.T @ self.vectors / len(vectors))
        self.whiten = (axes.T / spread.sqrt())[:, COMMON_DIRECTIONS:]
        rarity = torch.arange(len(vectors)).sub(250).clamp(min=1).log()[:, None]
        self.features = torch.cat([centred / centred.std(), rarity - 7], dim=1)
        # A piece's weight and cue on each side follow from its vector, so that words never seen here get them too.
        self.scorer = nn.Sequential(nn.Dropout(0.2), nn.Linear(WIDTH + 1, 48), nn.GELU(), nn.Linear(48, 4))
        nn.init.zeros_(self.scorer[-1].weight)
        size = WIDTH - COMMON_DIRECTIONS
        self.turns = nn.Parameter(torch.zeros(len(SIDES) + 1, size, size))
        self.threshold = nn.Parameter(torch.tensor(0.3))

    def tables(self, pieces, side):
        features = self.features[pieces]
        weights, cues = self.scorer(features).view(-1, 2, 2)[:, side].T
        return (weights + 0.7 * features[:, -1] + 1).sigmoid(), cues.tanh()

    def projection(self, side):
        return self.whiten + self.whiten @ (self.turns[-1] + self.turns[side] / 2)

    def forward(self, texts, side):
        lengths = torch.tensor([len(text) for text in texts])
        pieces, places = torch.tensor([piece for text in texts for piece in text]).unique(return_inverse=True)
        weights, cues = self.tables(pieces, side)
        starts = lengths.cumsum(0) - lengths
        rows = torch.cat([self.vectors[pieces] * weights[:, None], cues[:, None]], dim=1)
        sums = F.embedding_bag(places, rows, starts, mode="sum")
        return F.normalize(sums[:, :-1] @ self.projection(side)), CUE_REACH * (sums[:, -1] / lengths.sqrt()).tanh()

    def products(self, earlier, later):
        (topics, cues), (later_topics, later_cues) = self(earlier, 0), self(later, 1)
        return topics @ later_topics.T + cues[:, None] + later_cues

    @torch.no_grad()
    def stored(self):
        found = {}
        for side, name in enumerate(SIDES):
            weights, cues = self.eval().tables(slice(None), side)
            projection = self.projection(side)
            found[f"{name}.weights"] = (255 * weights).round().byte().numpy()
            found[f"{name}.cues"] = (CUE_UNIT * cues).round().char().numpy()
            found[f"{name}.projection"] = (MAX_INT8 * projection / projection.abs().max()).round().char().numpy()
        return found | {"threshold": np.array(THRESHOLD)}


def matters(pair):
    """The look-alikes of rules.txt must reach the judge too, or it could not overrule a slot."""
    return "none" not in pair.labels or pair.topic == "rules"


def fit_sketches(pieces, pairs, histories, standing):
    def cut(texts):
        return [sketched_pieces(pieces, text) for text in texts]

    matter = [(*cut([pair.earlier, pair.later]), pair.label != "repeats") for pair in pairs if matters(pair)]
    chats = [
        (cut(t.words for t in h.texts if t.can_end), cut(t.words for t in h.texts))
        for h in histories
        if h.source == "recall-longmemeval"
    ]
    friendly = [cut(lines) for lines in standing]
    model = Sketches(pieces.vectors)
    optimiser = torch.optim.AdamW(
        [
            {"params": [*model.scorer.parameters(), model.threshold], "lr": 3e-3},
            {"params": [model.turns], "lr": TURN_RATE, "weight_decay": 10},
        ]
    )
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for _ in range(STEPS):
        earlier, later, changes = zip(*random.sample(matter, BATCH), strict=True)
        margins = SHARPNESS * (model.products(earlier, later) - model.threshold)
        missed = (F.softplus(-margins.diagonal()) * (0.3 + 0.7 * torch.tensor(changes))).mean()
        # Strangers among the written pairs keep it from telling the two sources apart by their style.
        strangers = margins[~torch.eye(BATCH, dtype=torch.bool)]
        chat = model.products(*(random.choices(texts, k=BATCH) for texts in random.choice(chats)))
        passed = (SHARPNESS * (chat - model.threshold)).sigmoid().mean() + strangers.sigmoid().mean() / 2
        lines = [line for lines in random.sample(friendly, 2) for line in lines]
        banter = model.products(lines, lines)[~torch.eye(len(lines), dtype=torch.bool)]
        passed += BANTER_SHARE * (SHARPNESS * (banter - model.threshold)).sigmoid().mean()
        optimiser.zero_grad()
        (missed + CHAT_COST * passed / 4).backward()
        optimiser.step()
        schedule.step()
    return model.stored()
