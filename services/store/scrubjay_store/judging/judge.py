"""The judge: does a later sentence end an earlier statement, repeat it, or leave it alone? See docs/judge.md."""

from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.adapters.model_threads import ModelThreads
from scrubjay_store.judging.cross_encoder import CrossEncoder
from scrubjay_store.judging.pieces import pieces_in
from scrubjay_store.judging.sketches import Side, Sketcher

JUDGE_VERSION = 5
"""Raise it with new weights or thresholds. What is stored is then judged again."""

Opinion = Literal["repeats", "ends", "bears_on", "unrelated", "compatible"]
"""`ends` and `repeats` are sure, and `bears_on` is not. `compatible`: surely both hold, whatever a slot says."""

WEIGHTS = Path(__file__).parent / "weights"
READERS = ("first_reader.npz", "second_reader.npz")
"""Two models that were trained apart. Each is sure of some wrong endings, but seldom of the same ones."""
WORTH_A_SECOND_LOOK = 0.2
"""The first reader's chance of an ending or a repeat."""
SURE_OF_ENDING, SURE_OF_REPEAT, NO_DOUBT = 0.5, 0.9, 0.005
"""For both readers together."""
DOUBT = 0.4


class Pair(NamedTuple):
    earlier: str
    later: str
    shares_a_slot: bool = False
    """A rule would have the later replace the earlier."""


class Judge:
    """A later text is paired with the `most` earlier ones whose sketches have the highest dot product with its own,
    which is measured in `threshold`s. The product overflows int8 and int16."""

    def __init__(self, base: Path, weights: Path = WEIGHTS) -> None:
        pieces = pieces_in(base)
        self._sketcher = Sketcher(pieces, weights)
        self.threshold, self.most = self._sketcher.threshold, self._sketcher.most
        self._first, self._second = (CrossEncoder(pieces, base, weights / name) for name in READERS)
        self._threads = ModelThreads("judge")

    def sketches(self, texts: Sequence[str], side: Side) -> NDArray[np.int8]:
        return self._sketcher.sketches(texts, side)

    async def opinions(self, pairs: Sequence[Pair]) -> list[Opinion]:
        found = await self._threads.map(lambda pair: self._opinion(*pair), pairs)
        return [found[pair] for pair in pairs]

    def _opinion(self, earlier: str, later: str, shares_a_slot: bool = False) -> Opinion:
        first = self._first.chances(earlier, later)
        if shares_a_slot or max(first["ends"], first["repeats"]) >= WORTH_A_SECOND_LOOK:
            second = self._second.chances(earlier, later)
            if pooled(first["ends"], second["ends"]) >= SURE_OF_ENDING:
                return "ends"
            if pooled(first["repeats"], second["repeats"]) >= SURE_OF_REPEAT:
                return "repeats"
            if pooled(_doubt(first), _doubt(second)) <= NO_DOUBT:
                return "compatible"
        return "bears_on" if _doubt(first) >= DOUBT else "unrelated"


def pooled(one: float, other: float) -> float:
    """The chance whose odds are the geometric mean of theirs, so that a firm no outweighs a loose yes."""
    yes, no = sqrt(one * other), sqrt((1 - one) * (1 - other))
    return yes / (yes + no) if yes else 0


def _doubt(chances: dict[str, float]) -> float:
    return min(chances["ends"] + chances["bears"], 1)


def load_judge(settings: Settings) -> Judge:
    """Blocks for a moment, and downloads the base model on first use."""
    return Judge(judge_model(settings))
