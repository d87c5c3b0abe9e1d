from collections.abc import Callable
from dataclasses import dataclass

from scrubjay.candidates import IMPORTANCES
from scrubjay_extractor.claims.meaning import Meaning


@dataclass(frozen=True, slots=True)
class Rule:
    tag: str
    matches: Callable[[Meaning], bool]

    @property
    def importance(self) -> float:
        return IMPORTANCES[self.tag]
