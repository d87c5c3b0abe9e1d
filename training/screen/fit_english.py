"""Trains the English screen: low-rank deltas to the first layers of the judge's base model, and a head on them.

Three times as many layers are too slow to ship, but learn more from the same labels. So they are trained first, and
then label many more sentences for the small model.
"""

import random
import re

import numpy as np
import torch
from torch import nn
from torch.nn import functional as F

from scrubjay_store.judging.cross_encoder import WIDTH
from scrubjay_store.judging.screen.english import FEATURES, LABELS, LAYERS, pieces_of
from training.judge.fit_model import batches, padded
from training.judge.model import Layer, Linear, Norm

RANK = 6
TEACHER_LAYERS = 9
TEACHER_PASSES, PASSES = 3, 3
RATE = 1.5e-3
TEACHERS_SHARE = 0.2
"""Of a labelled example's target. It softens the labels that could have gone either way."""
IS_KEPT = torch.tensor([label in ("kept", "profile") for label in LABELS])
_FILLERS = ("also", "really", "just", "actually", "still")


class Model(nn.Module):
    def __init__(self, base, layers):
        super().__init__()
        self.norm = Norm(base, "deberta.embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(base, number) for number in range(layers))
        self._matrices = [part for part in self.modules() if isinstance(part, Linear)]
        for matrix in self._matrices:
            outputs, inputs = matrix.weight.shape
            matrix.learns = True
            matrix.down = nn.Parameter(torch.randn(RANK, inputs) / inputs**0.5)
            matrix.up = nn.Parameter(torch.zeros(outputs, RANK))
        self.features, self.labels = nn.Linear(WIDTH, FEATURES), nn.Linear(FEATURES, len(LABELS))

    def forward(self, words, padding):
        x = self.norm(words.float())
        for layer in self.layers:
            x = layer(F.dropout(x, 0.1, self.training), padding)
        shares = padding.softmax(1)[:, :, None]
        return self.labels((F.gelu(self.features(x)) * shares).sum(1))

    def deltas(self):
        found = {f"head.{name}": value for name, value in self.named_parameters() if not name.startswith("layers")}
        for matrix in self._matrices:
            found |= {f"{matrix.name}.weight.up": matrix.up, f"{matrix.name}.weight.down": matrix.down}
        return {name: value.detach().numpy().astype(np.float16) for name, value in found.items()}


def retyped(text):
    """As someone else might type it, so that neither case nor a filler decides."""
    if random.random() < 0.15:
        text = re.sub(r"^(I|I'm|We) (?!am|was|were|will|can|have|do)", rf"\1 {random.choice(_FILLERS)} ", text)
    if random.random() < 0.15:
        text = text.replace("I'm ", "I am ").replace("I've ", "I have ").replace("don't ", "do not ")
    return text[0] + text[1:].lower() if random.random() < 0.2 else text


def _logits(model, pieces, texts):
    """Each batch's places among the texts, and its logits."""
    cut = [pieces_of(pieces, text) for text in texts]
    for batch in batches([len(ids) for ids in cut]):
        yield batch, model(*padded([torch.tensor(pieces.vectors[cut[at]]) for at in batch]))


def _fit(model, pieces, texts, passes, loss_of):
    optimiser = torch.optim.AdamW(model.parameters(), RATE, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    steps = passes * len(batches([0] * len(texts)))
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    for number in range(1, passes + 1):
        losses = []
        for batch, logits in _logits(model, pieces, map(retyped, texts)):
            loss = loss_of(batch, logits.log_softmax(1))
            optimiser.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        print(f"Pass {number}: {len(texts)} sentences, loss {np.mean(losses):.3f}", flush=True)
    return model.eval()


def _possible(examples):
    return torch.tensor([[label in example.english_labels for label in LABELS] for example in examples])


def _log_chance(of, log_chances):
    return log_chances.masked_fill(~of, -torch.inf).logsumexp(1)


def taught(base, pieces, examples, unlabelled):
    """The teacher's chances for the examples, and then for the unlabelled texts."""
    texts, possible = [example.text for example in examples], _possible(examples)
    # Whether to keep it matters more than why.
    same_side = (possible & IS_KEPT).any(1, keepdim=True) == IS_KEPT

    def loss_of(batch, log_chances):
        return -(_log_chance(possible[batch], log_chances) + _log_chance(same_side[batch], log_chances)).mean()

    teacher = _fit(Model(base, TEACHER_LAYERS), pieces, texts, TEACHER_PASSES, loss_of)
    chances = torch.empty(len(texts) + len(unlabelled), len(LABELS))
    with torch.no_grad():
        for batch, logits in _logits(teacher, pieces, texts + unlabelled):
            chances[batch] = logits.softmax(1)
    return chances


def fit_english(base, pieces, examples, unlabelled, chances):
    targets, labelled = chances.clone(), slice(len(examples))
    targets[labelled] = F.normalize(chances[labelled] * _possible(examples), p=1).lerp(
        chances[labelled], TEACHERS_SHARE
    )

    def loss_of(batch, log_chances):
        worth = targets[batch][:, IS_KEPT].sum(1)
        sides = worth * _log_chance(IS_KEPT, log_chances) + (1 - worth) * _log_chance(~IS_KEPT, log_chances)
        return -(sides + (targets[batch] * log_chances).sum(1)).mean()

    texts = [example.text for example in examples] + unlabelled
    return _fit(Model(base, LAYERS), pieces, texts, PASSES, loss_of).deltas()
