"""What `/extract-memory` answers: the memories that a turn would leave, and why."""

from scrubjay.bus.listener import Listener
from scrubjay.candidates import Turn
from scrubjay.english.language import sentence_spans
from scrubjay.schemas import memories as api
from scrubjay_store.judging.screen.screen import Screen


class Explainer:
    def __init__(self, extractor: Listener, screen: Screen) -> None:
        self._extractor, self._screen = extractor, screen

    async def extract(self, turn: Turn, *, explain: bool) -> api.Extracted:
        [sifted] = await self._screen.sift([await self._extractor.extract(turn)])
        left = sifted.extraction
        reply = api.Extracted(candidates=list(left.candidates), retractions=list(left.retractions))
        if not explain:
            return reply
        decisions = [
            api.Decision(text=d.candidate.fact, span=d.candidate.span, kept=d.kept, reason=d.reason, chance=d.chance)
            for d in sifted.decisions
        ]
        is_read = bytearray(len(turn.text))
        for start, end in [decision.span for decision in decisions] + [found.span for found in left.retractions]:
            is_read[start:end] = b"\1" * (end - start)
        decisions += [
            api.Decision(text=turn.text[start:end], span=(start, end), kept=False, reason="no_statement")
            for start, end in sentence_spans(turn.text)
            if not any(is_read[start:end])
        ]
        reply.decisions = sorted(decisions, key=lambda decision: decision.span)
        return reply
