"""Fits the heads on one encoder's vectors."""

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from scrubjay_store.judging.categories import NAMES

WIDTH, FEATURES = 384, 160
SCALE = WIDTH**0.5
STEPS, BATCH = 2500, 96
NOISE, DROPOUT = 0.5, 0.2
MISS_COST = 4.0
"""How much worse it is to keep a sensitive sentence than to withhold a harmless one."""


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.features, self.scores = nn.Linear(WIDTH, FEATURES), nn.Linear(FEATURES, len(NAMES))
        self.dropout = nn.Dropout(DROPOUT)

    def forward(self, sentences):
        """A sentence is a list of windows, and has the scores of its strongest."""
        parts = [window for windows in sentences for window in windows]
        vectors = SCALE * torch.cat(parts).float()
        # One draw for a whole window moves it as a rewording would, and is far cheaper than one for each part.
        lengths = torch.tensor([len(part) for part in parts])
        vectors = vectors + NOISE * torch.randn(len(parts), WIDTH).repeat_interleave(lengths, dim=0)
        features = pad_sequence(self.features(vectors).relu().split(lengths.tolist()), batch_first=True)
        scores = self.scores(self.dropout(features.amax(dim=1)))
        return torch.stack([rows.amax(dim=0) for rows in scores.split([len(windows) for windows in sentences])])


def fit(parts_of, groups, lean):
    """Each group is its share of the training and its examples. `lean` is added to every score, to withhold more."""
    examples = [example for _, group in groups for example in group]
    shares = torch.tensor([share / len(group) for share, group in groups for _ in group])
    sentences = [[torch.from_numpy(part.astype(np.float16)) for part in parts_of(e.text)] for e in examples]
    truth = torch.tensor([[float(name in example.touches) for name in NAMES] for example in examples])
    network, loss = Network(), nn.BCEWithLogitsLoss(pos_weight=torch.tensor(MISS_COST))
    optimiser = torch.optim.AdamW(network.parameters(), 2e-3, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for batch in torch.multinomial(shares, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        optimiser.zero_grad()
        loss(network([sentences[at] for at in batch.tolist()]), truth[batch]).backward()
        optimiser.step()
        schedule.step()
    network.features.weight.data *= SCALE
    network.scores.bias.data += lean
    return {name: value.numpy().astype(np.float16) for name, value in network.state_dict().items()}
