"""What the cross-encoder sees in each pass of its training."""

import random
import re
from dataclasses import replace

from training.judge.altered import altered
from training.judge.pairs import Pair

FRESH = {"real": 2200, "friendly": 1200, "mentions": 400}
"""How many unlabelled pairs join a pass, drawn anew each time."""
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
    """Most labelled pairs are learned at once, and would only take time. `easy_share` of those are seen again."""

    def __init__(self, labelled, real, friendly, restated, count, easy_share):
        self.count, self._easy_share = count, easy_share
        self._labelled, self._restated = labelled, restated
        self._unlabelled = {"real": real, "friendly": friendly, "mentions": mentions(labelled)}

    def next(self, losses):
        """`losses` holds the last loss of each pair that has been seen."""
        hard = {pair for pair, loss in losses.items() if loss >= HARD_LOSS}
        pairs = [p for p in self._labelled if p in hard or p not in losses or random.random() < self._easy_share]
        for name, pool in self._unlabelled.items():
            pairs += dict.fromkeys([*random.sample(pool, FRESH[name]), *filter(hard.__contains__, pool)])
        return pairs + altered(self._restated)
