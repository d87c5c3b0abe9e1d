"""What the cross-encoder sees in each pass of its training."""

import random
import re
from dataclasses import replace

from training.judge.altered import altered, swapped
from training.judge.pairs import Pair

FRESH = {"real": 1700, "friendly": 900, "strangers": 700, "lookalikes": 1500, "mentions": 300}
"""How many unlabelled pairs join a pass, drawn anew each time."""
SWAPPED = 4000
EASY_SHARE = 0.25
"""Most labelled pairs are learned at once, and would only take time. This share of those is seen again."""
HARD_LOSS = 0.05
"""A pair whose last loss was this high is seen again in the next pass."""
OPENERS = ("By the way, ", "Actually, ", "Oh, and ", "Speaking of which, ", "Yeah, ", "Anyway, ", "Also, ", "So ")
MENTIONS = ("{}", "Just {}", "Only {}", "Me and {}", "Here's {}", "Check out {}", "A picture of {}", "Now that's {}")
THING = re.compile(r"\b(?:my|our|the|an?) \w+(?: \w+)?(?=$| (?:is|are|in|on|at|to|for|with|and) )", re.IGNORECASE)


def varied(pair):
    """An opener or careless typing changes no label."""
    earlier, later = pair.earlier, pair.later
    if random.random() < 0.15 and later.startswith(("I ", "I'", "My ", "We ", "The ", "Our ")):
        later = random.choice(OPENERS) + (later if later[0] == "I" else later[0].lower() + later[1:])
    if random.random() < 0.06:
        earlier, later = (text.lower().replace("'", "") for text in (earlier, later))
    return replace(pair, earlier=earlier, later=later)


def mentions(labelled):
    """A fragment that only names a thing of the earlier statement ends nothing."""
    return [
        Pair(earlier, random.choice(MENTIONS).format(thing[0].lower() + thing[1:]), "none", "mentions")
        for earlier in sorted({pair.earlier for pair in labelled})
        for thing in THING.findall(earlier)
    ]


class Passes:
    """`hard` pairs are for a model that has seen the `labelled` ones. They are in every pass, with swapped ones."""

    def __init__(self, labelled, unlabelled, restated, count, hard):
        self.count, self._labelled, self._restated, self._hard = count, labelled, restated, hard
        self._unlabelled = unlabelled | {"mentions": mentions(labelled)}

    def next(self, losses):
        """`losses` holds the last loss of each pair that has been seen."""
        missed = {pair for pair, loss in losses.items() if loss >= HARD_LOSS}
        is_first = not losses and not self._hard
        pairs = [pair for pair in self._labelled if is_first or pair in missed or random.random() < EASY_SHARE]
        for name, pool in self._unlabelled.items():
            pairs += dict.fromkeys([*random.sample(pool, FRESH[name]), *filter(missed.__contains__, pool)])
        if self._hard:
            pairs += [*self._hard, *swapped(self._labelled, SWAPPED)]
        return [*pairs, *altered(self._restated)]
