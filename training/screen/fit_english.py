"""Trains the English screen: low-rank deltas to the first layers of the judge's base model, and heads on them.

Three heads read after one, four and all of its layers. The last one teaches the others how sure to be.
"""

import random
import re

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from scrubjay_extractor.reading.subjects import looks_past
from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.screen.english import FEATURES, LABELS, LAYERS, pieces_of
from training.judge.fit_model import batches, padded
from training.judge.model import Layer, Linear, Norm
from training.screen.examples import DROPPED
from training.screen.graphs import EXITS

RANK = 5
PASSES = 4
RATE = 1.5e-3
LAST_HEADS_SHARE = 0.5
"""Of an earlier head's target. It softens the labels that could have gone either way."""
IS_KEPT = torch.tensor([label not in DROPPED for label in LABELS])
_FILLERS = ("also", "really", "just", "actually", "still")


class Head(nn.Module):
    def __init__(self):
        super().__init__()
        self.features, self.labels = nn.Linear(WIDTH, FEATURES), nn.Linear(FEATURES, len(LABELS))

    def forward(self, x, padding):
        return self.labels((F.gelu(self.features(x)) * padding.softmax(1)[:, :, None]).sum(1)).log_softmax(1)


class Model(nn.Module):
    def __init__(self, base):
        super().__init__()
        self.norm = Norm(base, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(base, number) for number in range(LAYERS))
        self._matrices = [part for part in self.modules() if isinstance(part, Linear)]
        for matrix in self._matrices:
            outputs, inputs = matrix.weight.shape
            matrix.learns = True
            matrix.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            matrix.up = nn.Parameter(torch.zeros(outputs, RANK))
        self.heads = nn.ModuleDict({str(depth): Head() for depth in (*EXITS, LAYERS)})

    def forward(self, words, padding):
        """Each head's log-chances."""
        x, found = self.norm(words.float()), []
        for depth, layer in enumerate(self.layers, 1):
            x = layer(F.dropout(x, 0.1, self.training), padding)
            if str(depth) in self.heads:
                found.append(self.heads[str(depth)](x, padding))
        return found

    def deltas(self):
        found = {name: value for name, value in self.named_parameters() if name.startswith("heads")}
        for matrix in self._matrices:
            found |= {f"{matrix.name}.weight.up": matrix.up, f"{matrix.name}.weight.down": matrix.down}
        return {name: value.detach().numpy().astype(np.float16) for name, value in found.items()}


def retyped(text):
    """As someone else might type it, so that no case, filler or missing "I" decides."""
    if random.random() < 0.15:
        text = re.sub(r"^(I|I'm|We) (?!am|was|were|will|can|have|do)", rf"\1 {random.choice(_FILLERS)} ", text)
    if random.random() < 0.15:
        text = text.replace("I'm ", "I am ").replace("I've ", "I have ").replace("don't ", "do not ")
    if random.random() < 0.15 and (words := text.split())[0] == "I" and len(words) > 3 and looks_past(words[1]):
        text = text[2].upper() + text[3:]
    return text[0] + text[1:].lower() if random.random() < 0.2 else text


def _log_chance(of, log_chances):
    return log_chances.masked_fill(~of, -torch.inf).logsumexp(1)


def _loss(log_chances, possible, worth):
    """Whether to keep it matters more than why."""
    sides = worth * _log_chance(IS_KEPT, log_chances) + (1 - worth) * _log_chance(~IS_KEPT, log_chances)
    same_side = (possible & IS_KEPT).any(1, keepdim=True) == IS_KEPT
    why = _log_chance(possible, log_chances) - _log_chance(same_side, log_chances)
    return -(2 * sides + why).mean()


def fit_english(base, pieces, examples):
    model = Model(base)
    possible = torch.tensor([[label in example.english_labels for label in LABELS] for example in examples])
    worth = (possible & IS_KEPT).any(1).float()
    optimiser = torch.optim.AdamW(model.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = PASSES * len(batches([0] * len(examples)))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    for number in range(1, PASSES + 1):
        cut, losses = [pieces_of(pieces, retyped(example.text)) for example in examples], []
        for batch in batches([len(ids) for ids in cut]):
            *early, last = model(*padded([torch.tensor(pieces.vectors[cut[at]]) for at in batch]))
            taught = worth[batch].lerp(_log_chance(IS_KEPT, last.detach()).exp(), LAST_HEADS_SHARE)
            loss = _loss(last, possible[batch], worth[batch])
            optimiser.zero_grad()
            (loss + sum(_loss(head, possible[batch], taught) for head in early) / len(early)).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Pass {number}: {len(examples)} sentences, loss {np.mean(losses):.3f}", flush=True)
    return model.deltas()
