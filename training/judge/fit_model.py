"""Trains the cross-encoder's deltas."""

import random
from statistics import mean

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from scrubjay_store.judging.cross_encoder import LABELS
from training.judge.model import Model
from training.judge.passes import varied

BATCH = 24
WARM_UP = 0.01
SMOOTHING = 0.004
EARLY_SHARE = 0.4
STEPS_IN_SPREAD = 12


def padded(rows):
    lengths = torch.tensor([len(row) for row in rows])
    padding = torch.where(torch.arange(lengths.max()) < lengths[:, None], 0, -torch.inf)
    return pad_sequence(rows, batch_first=True), padding


def batches(lengths):
    """Of about one length each, as padding takes as long as words."""
    order = sorted(range(len(lengths)), key=lambda at: lengths[at] + 4 * random.random())
    found = [order[at : at + BATCH] for at in range(0, len(order), BATCH)]
    return random.sample(found, len(found))


def pair_losses(logits, allowed):
    """Each pair's cross-entropy, where any of its allowed labels is right."""
    return -logits.log_softmax(-1).masked_fill(~allowed, -torch.inf).logsumexp(-1)


def surprise(logits, allowed):
    return pair_losses(logits, allowed).mean() - SMOOTHING * logits.log_softmax(-1).mean()


def fit_model(base, pieces, passes, rate, start=None):
    """`start` is deltas to go on from."""
    model, losses = Model(base), {}
    if start:
        model.load(start)
    optimiser = torch.optim.AdamW(model.parameters(), rate, betas=(0.9, 0.98), weight_decay=0.02, fused=True)
    for number in range(passes.count):
        pairs = passes.next(losses)
        cut = [pieces.of_pair(pair.earlier, pair.later) for pair in map(varied, pairs)]
        steps = batches([len(ids) for ids in cut])
        for step, batch in enumerate(steps):
            progress = (number + (step + 1) / len(steps)) / passes.count
            optimiser.param_groups[0]["lr"] = rate * min(progress / WARM_UP, 1 - progress)
            words, padding = padded([torch.tensor(pieces.vectors[cut[at]]) for at in batch])
            allowed = torch.tensor([[label in pairs[at].labels for label in LABELS] for at in batch])
            early, late = model(words, padding)
            optimiser.zero_grad()
            (surprise(late, allowed) + EARLY_SHARE * surprise(early, allowed)).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            losses.update(zip((pairs[at] for at in batch), pair_losses(late, allowed).tolist(), strict=True))
        print(f"Pass {number + 1}: {len(pairs)} pairs, loss {mean(losses[pair] for pair in pairs):.3f}", flush=True)
    return model.deltas()


def rounded(deltas):
    """With few distinct values in each matrix, the file packs to half the size."""
    steps = {name: 2 ** np.round(np.log2(v.std(dtype=float) / STEPS_IN_SPREAD)) for name, v in deltas.items()}
    return {name: (np.round(v / steps[name]) * steps[name]).astype(np.float16) for name, v in deltas.items()}
