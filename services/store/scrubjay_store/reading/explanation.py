"""The memories that a turn or a stored message would leave, and why."""

from scrubjay.bus.listener import Listener
from scrubjay.candidates import Turn
from scrubjay.english.language import sentence_spans
from scrubjay.schemas import memories as api
from scrubjay.schemas.messages import ExplainMessage
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.access import Access
from scrubjay_store.judging.screen.screen import Screen
from scrubjay_store.reading import lookup


class Explainer:
    def __init__(self, db: Database, outbox: Outbox, extractor: Listener, screen: Screen) -> None:
        self._db, self._outbox, self._extractor, self._screen = db, outbox, extractor, screen

    async def message(self, access: Access, request: ExplainMessage) -> api.Extracted:
        space = await lookup.space_of(self._db, access, request.user_id)
        message = await lookup.message(self._db, space, request.message_id, request, access.viewer(request))
        return await self.extract(await self._outbox.turn(space, message), explain=True)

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
