from collections.abc import Callable
from dataclasses import dataclass

from scrubjay_extractor.claims.meaning import Meaning


@dataclass(frozen=True, slots=True)
class Rule:
    tag: str
    importance: float
    matches: Callable[[Meaning], bool]
