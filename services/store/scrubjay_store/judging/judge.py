"""The judge: does a later sentence end an earlier statement, repeat it, or leave it alone? See docs/judge.md."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from scrubjay.assets import judge_model
from scrubjay.settings import Settings
from scrubjay_store.adapters.model_threads import ModelThreads
from scrubjay_store.judging.cross_encoder import CrossEncoder
from scrubjay_store.judging.pieces import pieces_in
from scrubjay_store.judging.sketches import Side, Sketcher

JUDGE_VERSION = 2
"""Raise it with new weights or thresholds. What is stored is then judged again."""

Opinion = Literal["repeats", "ends", "bears_on", "unrelated", "compatible"]
"""`ends` and `repeats` are sure, and `bears_on` is not. `compatible`: surely both hold, whatever a slot says."""

WEIGHTS = Path(__file__).parent / "weights"
SURE_OF_ENDING = 0.95
SURE_OF_REPEAT = 0.9
DOUBT = 0.4
NO_DOUBT = 0.01


class Judge:
    """A later text is paired with the `most` earlier ones whose sketches have the highest dot product with its own,
    if that reaches `threshold`. The product overflows int8 and int16."""

    def __init__(self, base: Path, weights: Path = WEIGHTS) -> None:
        pieces = pieces_in(base)
        self._sketcher = Sketcher(pieces, weights)
        self.threshold, self.most = self._sketcher.threshold, self._sketcher.most
        self.model = CrossEncoder(pieces, base, weights)
        self._threads = ModelThreads("judge")

    def sketches(self, texts: Sequence[str], side: Side) -> NDArray[np.int8]:
        return self._sketcher.sketches(texts, side)

    async def opinions(self, pairs: Sequence[tuple[str, str]]) -> list[Opinion]:
        """Of each (earlier statement, later text)."""
        found = await self._threads.map(lambda pair: self.model.chances(*pair), pairs)
        return [opinion_of(found[pair]) for pair in pairs]


def opinion_of(chances: Mapping[str, float]) -> Opinion:
    if chances["ends"] >= SURE_OF_ENDING:
        return "ends"
    if chances["repeats"] >= SURE_OF_REPEAT:
        return "repeats"
    doubt = chances["ends"] + chances["bears"]
    if doubt >= DOUBT:
        return "bears_on"
    return "compatible" if doubt <= NO_DOUBT else "unrelated"


def load_judge(settings: Settings) -> Judge:
    """Blocks for a moment, and downloads the base model on first use."""
    return Judge(judge_model(settings))
