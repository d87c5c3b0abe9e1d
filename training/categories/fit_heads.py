"""Fits the heads on one encoder's vectors."""

import numpy as np
import torch
from torch import nn
from torch.nn.utils.rnn import pad_sequence

from scrubjay_store.adapters.embedding.embedder import unit
from scrubjay_store.judging.categories import NAMES

WIDTH = 384
SCALE = WIDTH**0.5
STEPS, BATCH = 5000, 64
NOISE, DROPOUT = 0.7, 0.2
MISS_COST = 3.0
"""How much worse it is to keep a sensitive sentence than to withhold a harmless one."""
OTHERS_WEIGHT = 0.3
"""An example of one category may touch another without its label saying so, so those outputs count for less."""


class Head(nn.Module):
    def __init__(self, features):
        super().__init__()
        self.features, self.scores = nn.Linear(WIDTH, features), nn.Linear(features, len(NAMES))

    def forward(self, sentences):
        """A sentence is a list of windows, and has the scores of its strongest."""
        windows = [window for sentence in sentences for window in sentence]
        lengths = torch.tensor([len(window) for window in windows])
        # One draw for a whole window moves it as a rewording would.
        noise = NOISE * torch.randn(len(windows), WIDTH).repeat_interleave(lengths, dim=0)
        features = self.features(SCALE * torch.cat(windows).float() + noise).relu()
        strongest = pad_sequence(features.split(lengths.tolist()), batch_first=True).amax(dim=1)
        scores = self.scores(nn.functional.dropout(strongest, DROPOUT)).split(list(map(len, sentences)))
        return pad_sequence(scores, batch_first=True, padding_value=-torch.inf).amax(dim=1)


def truth_of(examples):
    return torch.tensor([[float(name in example.touches) for name in NAMES] for example in examples])


def loss_of(scores, truth):
    others = truth.amax(1, keepdim=True) - truth
    weight = 1 - others * (1 - OTHERS_WEIGHT)
    return nn.functional.binary_cross_entropy_with_logits(scores, truth, weight, pos_weight=torch.tensor(MISS_COST))


def fit_heads(parts_of, groups, features, lean=0.0):
    """Each group is its share of the training and its examples. `lean` is added to every score, to withhold more."""
    examples = [example for _, group in groups for example in group]
    shares = torch.tensor([share / len(group) for share, group in groups for _ in group])
    views = {"parts": [], "whole": []}
    for windows in (parts_of(example.text) for example in examples):
        views["parts"].append([torch.from_numpy(parts).half() for parts in windows])
        views["whole"].append([torch.from_numpy(unit(parts.sum(axis=0, keepdims=True))) for parts in windows])
    weights = {}
    for view, sentences in views.items():
        head = _trained(Head(features), sentences, truth_of(examples), shares)
        head.features.weight.data *= SCALE
        head.scores.bias.data += lean
        weights |= {f"{view}.{name}": value.numpy().astype(np.float16) for name, value in head.state_dict().items()}
    return weights


def _trained(head, sentences, truth, shares):
    optimiser = torch.optim.AdamW(head.parameters(), 2e-3, weight_decay=0.1, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, STEPS)
    for batch in torch.multinomial(shares, STEPS * BATCH, replacement=True).view(STEPS, BATCH):
        optimiser.zero_grad()
        loss_of(head([sentences[at] for at in batch.tolist()]), truth[batch]).backward()
        optimiser.step()
        schedule.step()
    return head
