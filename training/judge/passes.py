"""What the cross-encoder sees in each pass of its training."""

import random
from dataclasses import replace

from training.judge.altered import altered

PRESUMED = {"real": 5000, "friendly": 2500}
"""How many unlabelled neighbours join a pass, drawn anew each time."""
OPENERS = ("By the way, ", "Actually, ", "Oh, and ", "Speaking of which, ", "Yeah, ", "Anyway, ", "Also, ", "So ")


def varied(pair):
    """An opener or careless typing changes no label."""
    earlier, later = pair.earlier, pair.later
    if random.random() < 0.15 and later.startswith(("I ", "I'", "My ", "We ", "The ", "Our ")):
        later = random.choice(OPENERS) + (later if later[0] == "I" else later[0].lower() + later[1:])
    if random.random() < 0.06:
        earlier, later = (text.lower().replace("'", "") for text in (earlier, later))
    return replace(pair, earlier=earlier, later=later)


def one_pass(labelled, real, friendly, restated):
    drawn = random.sample(real, PRESUMED["real"]) + random.sample(friendly, PRESUMED["friendly"])
    return [varied(pair) for pair in labelled] + drawn + altered(restated)
