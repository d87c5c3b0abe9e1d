"""Trains the cross-encoder's deltas."""

import random

import torch
from torch.nn.utils.rnn import pad_sequence

from scrubjay_store.judging.cross_encoder import LABELS
from training.judge.model import Model

BATCH = 24
RATE = 1.5e-3
SMOOTHING = 0.004
EARLY_SHARE = 0.4


def padded(rows):
    lengths = torch.tensor([len(row) for row in rows])
    padding = torch.where(torch.arange(lengths.max()) < lengths[:, None], 0, -torch.inf)
    return pad_sequence(rows, batch_first=True), padding


def batches(lengths):
    """Of about one length each, as padding takes as long as words."""
    order = sorted(range(len(lengths)), key=lambda at: lengths[at] + 4 * random.random())
    found = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
    return random.sample(found, len(found))


def surprise(logits, allowed):
    """Cross-entropy, where any of the allowed labels is right."""
    logs = logits.log_softmax(-1)
    return -logs.masked_fill(~allowed, -torch.inf).logsumexp(-1).mean() - SMOOTHING * logs.mean()


def fit_model(base, pieces, epochs, start=None):
    """`epochs` holds the pairs of each pass. `start` is deltas to go on from."""
    model = Model(base)
    if start:
        model.load(start)
    optimiser = torch.optim.AdamW(model.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    steps = sum(-(-len(pairs) // BATCH) for pairs in epochs)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    for number, pairs in enumerate(epochs, 1):
        cut, losses = [pieces.of_pair(pair.earlier, pair.later) for pair in pairs], []
        for batch in batches([len(ids) for ids in cut]):
            words, padding = padded([torch.tensor(pieces.vectors[cut[at]]) for at in batch])
            allowed = torch.tensor([[label in pairs[at].labels for label in LABELS] for at in batch])
            early, late = model(words, padding)
            loss = surprise(late, allowed) + EARLY_SHARE * surprise(early, allowed)
            optimiser.zero_grad()
            loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Pass {number}: {len(pairs)} pairs, loss {sum(losses) / len(losses):.3f}", flush=True)
    return model.deltas()
