"""Puts the extractor's candidates before the models, and leaves the store those that are worth keeping."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from scrubjay.assets import judge_model, multilingual_model
from scrubjay.candidates import Candidate, Extraction, Remark
from scrubjay.settings import Settings
from scrubjay_store.adapters.model_threads import ModelThreads
from scrubjay_store.judging.pieces import pieces_in
from scrubjay_store.judging.screen.decisions import Decision, chance_needed, of_english, of_foreign
from scrubjay_store.judging.screen.english import EnglishModel
from scrubjay_store.judging.screen.foreign import ForeignModel

SCREEN_VERSION = 8
"""Raise it with new weights or thresholds. What is stored is then read again."""

WEIGHTS = Path(__file__).parent / "weights"
AT_ONCE = 16
_WORD = re.compile(r"\w+")


@dataclass(frozen=True)
class Sifted:
    extraction: Extraction
    """Its candidates are those that were kept."""
    decisions: list[Decision]


class Screen:
    """A decision depends on the candidate and its message: not on its batch, its user or the embedding model."""

    def __init__(self, settings: Settings, weights: Path = WEIGHTS) -> None:
        self._settings, self._weights = settings, weights
        self._models: tuple[EnglishModel, ForeignModel | None] | None = None
        self._loading = asyncio.Lock()
        self._threads = ModelThreads("screen", AT_ONCE)

    async def models(self) -> tuple[EnglishModel, ForeignModel | None]:
        """Loaded on first use, since a gateway needs them only for `/extract-memory`."""
        async with self._loading:
            self._models = self._models or await asyncio.to_thread(self._load)
        return self._models

    def _load(self) -> tuple[EnglishModel, ForeignModel | None]:
        settings, base = self._settings, judge_model(self._settings)
        foreign = ForeignModel(multilingual_model(settings), self._weights) if settings.multilingual else None
        return EnglishModel(pieces_in(base), base, self._weights), foreign

    async def sift(self, extractions: Sequence[Extraction]) -> list[Sifted]:
        english, foreign = await self.models()
        asked = (_asked(c, found) for found in extractions for c in found.candidates + found.implied if not c.requested)
        sentences = (c.fact for found in extractions for c in found.foreign)
        of_facts = await self._threads.map(lambda question: english.chances(*question), asked)
        of_sentences = await self._threads.map(foreign.chances, sentences) if foreign else {}

        def decided(candidate: Candidate, found: Extraction) -> Decision:
            fact, needed = _asked(candidate, found)
            return of_english(candidate, of_facts[fact, needed], needed)

        sifted = []
        for found in extractions:
            decisions = [Decision(c, "requested") if c.requested else decided(c, found) for c in found.candidates]
            named = {word for d in decisions if d.kept for word in _WORD.findall(d.candidate.fact.lower())}
            unnamed = (c for c in found.implied if not named.issuperset(_WORD.findall(c.fact.lower())[-1:]))
            decisions += [decided(c, found) for c in unnamed]
            decisions += [
                of_foreign(c, of_sentences[c.fact]) if foreign else Decision(c, "other_language") for c in found.foreign
            ]
            sifted.append(Sifted(_left_of(found, decisions), decisions))
        return sifted


def _asked(candidate: Candidate, found: Extraction) -> tuple[str, float]:
    return candidate.fact, chance_needed(candidate, found.setting)


def _left_of(found: Extraction, decisions: list[Decision]) -> Extraction:
    """A dropped clause ends nothing by rule, but the judge still reads it, as a remark. A doubtful one is already."""
    kept = tuple(decision.candidate for decision in decisions if decision.kept)
    read = (d for d in decisions if d.reason != "other_language" and not d.candidate.doubtful)
    dropped = {d.candidate.span: d.candidate.fact for d in read if not d.kept}
    remarked = [remark.span for remark in found.remarks]
    unheard = (Remark(fact, span) for span, fact in dropped.items() if not _within(span, remarked))
    idle = dropped.keys() - {candidate.span for candidate in kept}
    return Extraction(
        kept,
        tuple(retraction for retraction in found.retractions if retraction.forget or retraction.span not in idle),
        (*found.remarks, *unheard),
        speaker=found.speaker,
    )


def _within(span: tuple[int, int], others: list[tuple[int, int]]) -> bool:
    return any(start <= span[0] and span[1] <= end for start, end in others)
