"""Fits the weights that tell an English word from another, to the vocabularies of two tokenizers."""

import json
import re

import numpy as np
import torch
from torch.nn import functional as F

from scrubjay.english.language import BUCKETS, UNIT, letter_runs

STEPS = 150
FLATTENING = 0.6
"""Words weigh by this power of their frequency, so that rare ones teach too."""
_LATIN_WORD = re.compile(r"▁[a-z\xdf-\u024f\u1e00-\u1eff]+")
_CHAT = """i i'm im i've ive i'd i'll it's don't dont can't cant didn't isn't won't that's what's let's you're we're
    he's she's me my am a lol ok okay hi hey thanks thx pls plz u ur r gonna wanna gotta yeah yep nope btw omg idk"""


def _frequencies(folder):
    found = {}
    for piece, score in json.loads((folder / "tokenizer.json").read_text())["model"]["vocab"]:
        if _LATIN_WORD.fullmatch(piece.lower()):
            found[piece[1:].lower()] = found.get(piece[1:].lower(), 0) + np.exp(score)
    return found


def fit_letters(english_folder, multilingual_folder):
    english, mixed = _frequencies(english_folder), _frequencies(multilingual_folder)
    english |= {word: max(english.get(word, 0), english["you"] / 4) for word in _CHAT.split()}
    # The vocabulary comes from prose, and chat is in the first person.
    english |= dict.fromkeys(("i", "i'm", "my"), 10 * english["the"])
    # The multilingual vocabulary holds English too, at about the share that "the" has in it.
    share = mixed["the"] / english["the"]
    foreign = {word: max(0, frequency - 2 * share * english.get(word, 0)) for word, frequency in mixed.items()}
    runs = [letter_runs(word) for side in (english, foreign) for word in side]
    counts = [torch.tensor(list(side.values())) ** FLATTENING for side in (english, foreign)]
    shares = torch.cat([count / count.sum() for count in counts])
    labels = torch.cat([torch.zeros(len(english)), torch.ones(len(foreign))])
    flat = torch.tensor([run for word in runs for run in word])
    owners = torch.repeat_interleave(torch.tensor([len(word) for word in runs]))
    weights = torch.zeros(BUCKETS, requires_grad=True)
    optimiser = torch.optim.Adam([weights], 0.05)
    for _ in range(STEPS):
        odds = torch.zeros(len(runs)).index_add(0, owners, weights.index_select(0, flat))
        loss = F.binary_cross_entropy_with_logits(odds, labels, shares.float(), reduction="sum")
        optimiser.zero_grad()
        (loss + 2e-6 * weights.square().sum()).backward()
        optimiser.step()
    return np.rint(UNIT * weights.detach().numpy()).clip(-127, 127).astype(np.int8).tobytes()
