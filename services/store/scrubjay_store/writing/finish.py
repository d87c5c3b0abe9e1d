"""Finishes one user's extracted messages: screens and embeds them, consolidates them and marks them done."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from scrubjay.bus.payloads import Item
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import jobs
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.forgetting import is_plain_request_to_forget
from scrubjay_store.domain.records import Embedding, Message, Result, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.neighbours import Neighbours
from scrubjay_store.judging.opinions import version_of
from scrubjay_store.judging.screen.screen import Screen
from scrubjay_store.writing.consolidation.consolidator import Consolidation, Consolidator
from scrubjay_store.writing.consolidation.entering import enter
from scrubjay_store.writing.consolidation.outcomes import Outcomes
from scrubjay_store.writing.consolidation.planning import Piece, pages
from scrubjay_store.writing.erasure.echoes import scrub_echoes
from scrubjay_store.writing.erasure.scrub import scrub_late_arrivals
from scrubjay_store.writing.policy.honouring import honour
from scrubjay_store.writing.policy.readings import ReadingFilter


@dataclass(frozen=True)
class _Vectors:
    messages: Mapping[str, Embedding]
    """By key."""
    facts: Mapping[str, Embedding]
    """By text."""

    def given_to(self, statement: Statement) -> Statement:
        return replace(statement, embedding=self.facts.get(statement.content.fact)) if statement.content else statement


@dataclass
class _Committed:
    finished: list[Message] = field(default_factory=list)
    results: dict[str, list[Result]] = field(default_factory=dict)
    """So far, for each message."""
    counts: Counter[str] = field(default_factory=Counter)
    scrubbed: list[Message] = field(default_factory=list)
    """To be sent again, now that they are pending."""


@dataclass
class Finisher:
    db: Database
    embedder: Embedder
    screen: Screen
    policy: ReadingFilter
    consolidator: Consolidator
    outbox: Outbox

    async def finish(self, space: Space, items: list[Item]) -> list[Message]:
        """Returns the messages that it finished. Doing it again, in whole or in part, changes nothing."""
        stored = await self.db.get(Message, space, (item.message for item in items))
        awaited = {item.message: item for item in items if _awaits(stored.get(item.message), item)}
        work = [(stored[key], item) for key, item in awaited.items()]
        if not work:
            return []
        await honour(self.db, space, (message for message, _ in work))
        neighbours = await self.consolidator.neighbours(space)
        finished: list[Message] = []
        committed = _Committed()
        for page in await pages(self.db, neighbours, await self.policy.sift(space, await self._screened(work))):
            vectors = await self._embed(page, neighbours)
            committed = await self.consolidator.commit(
                space,
                partial(_commit, page, vectors, committed.results),
                expected=[statement for piece in page for statement in piece.reading.statements],
                only_adding=True,
            )
            self.outbox.send(space, committed.scrubbed)
            self.outbox.announce(space, committed.counts)
            finished += committed.finished
        return finished

    async def _screened(self, work: list[tuple[Message, Item]]) -> list[tuple[Message, Item]]:
        sifted = iter(await self.screen.sift([item.extraction for _, item in work if item.extraction]))
        return [
            (message, replace(item, extraction=next(sifted).extraction) if item.extraction else item)
            for message, item in work
        ]

    async def _embed(self, page: Sequence[Piece], neighbours: Neighbours) -> _Vectors:
        ending = (piece.reading.message for piece in page if piece.is_last and not piece.item.error)
        # A verbatim fact is found through its memory, so its message needs no vector.
        messages = [m for m in ending if not self.embedder.made(m.embedding) and not m.origin.verbatim]
        said = ((s.content, neighbours.statements.get(s.key)) for piece in page for s in piece.reading.statements)
        # A fact that is read again in the same words keeps its vector.
        facts = list(
            {c.fact: None for c, old in said if c and not (old and old.content and old.content.fact == c.fact)}
        )
        of_messages, of_facts = await self.embedder.messages_and_facts([(m.role, m.text) for m in messages], facts)
        return _Vectors(
            dict(zip((message.key for message in messages), of_messages, strict=True)),
            dict(zip(facts, of_facts, strict=True)),
        )


def _awaits(message: Message | None, item: Item) -> bool:
    """Work on a message that is done, gone or of a later generation commits nothing."""
    return message is not None and (message.status, message.generation) == ("pending", item.generation)


async def _commit(
    page: Sequence[Piece], vectors: _Vectors, earlier: Mapping[str, list[Result]], consolidation: Consolidation
) -> _Committed:
    slots, change, committed = consolidation.slots, consolidation.slots.change, _Committed()
    messages = await change.get(Message, [piece.item.message for piece in page])
    page = [piece for piece in page if _awaits(messages.get(piece.item.message), piece.item)]
    readings = [
        dataclasses.replace(piece.reading, statements=list(map(vectors.given_to, piece.reading.statements)))
        for piece in page
    ]
    erased = await enter(consolidation, readings)

    outcomes, by_job = Outcomes(slots), defaultdict[str, Counter[str]](Counter)
    for piece in page:
        message = messages[piece.item.message]
        results = committed.results[message.key] = earlier.get(message.key, []) + outcomes.of(piece.reading.statements)
        if not piece.is_last:
            continue
        change.put(finished := _finished(message, piece.item, results, vectors))
        if is_plain_request_to_forget(finished) and not message.asks_to_forget:
            change.note_requests(message, ["forget"])
        committed.finished.append(message)
        counted = Counter[str](result.outcome for result in results)
        committed.counts.update([finished.status], **counted)
        for job in message.jobs:
            by_job[job].update(["failed"] if piece.item.error else counted)
    for job, counted in by_job.items():
        await jobs.count_outcomes(change.db, job, counted)
    committed.scrubbed = await scrub_late_arrivals(slots, erased, messages)
    committed.scrubbed += await scrub_echoes(slots, committed.finished)
    await slots.close()
    return committed


def _finished(message: Message, item: Item, results: list[Result], vectors: _Vectors) -> Message:
    """One that failed stays searchable by its keywords."""
    message = replace(message, status="failed" if item.error else "done", error=item.error, jobs=(), searchable=True)
    message = replace(message, embedding=vectors.messages.get(message.key, message.embedding))
    if item.extraction is None:
        return message
    return replace(
        message,
        extracted=True,
        read_with=version_of(item.reader),
        results=tuple(results),
        asks_to_forget=any(retraction.forget for retraction in item.extraction.retractions),
    )
