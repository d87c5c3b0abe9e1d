"""Commits one user's share of a batch: the messages' statements, memories and status, all or nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from scrubjay.bus.payloads import Item
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import jobs
from scrubjay_store.adapters.mongo.change import Change
from scrubjay_store.adapters.mongo.where import SWEEPING
from scrubjay_store.domain.erased_words import Wording
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.records import Embedding, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.consolidate import Reading, consolidate
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.consolidation.retractions import cues, cues_met
from scrubjay_store.writing.erasure.scrub import REPLY_TURNS, scrub
from scrubjay_store.writing.requeue import reread


@dataclass(frozen=True)
class Vectors:
    messages: Mapping[str, Embedding] = field(default_factory=dict)
    """By key."""
    facts: Mapping[str, Embedding] = field(default_factory=dict)
    """By text."""


@dataclass(frozen=True)
class Settled:
    messages: list[Message]
    counts: Counter[str]
    requeued: list[Message]
    """To be sent again, now that they are pending."""


def awaiting(items: list[Item], messages: Mapping[str, Message]) -> list[tuple[Message, Item]]:
    """Work on a message that is done, gone or of a later generation commits nothing."""
    current = {
        item.message: (message, item)
        for item in items
        if (message := messages.get(item.message))
        and (message.status, message.generation) == ("pending", item.generation)
    }
    return list(current.values())


async def settle(change: Change, items: list[Item], vectors: Vectors, embedder: Embedder) -> Settled:
    work = awaiting(items, await change.get(Message, [item.message for item in items]))
    readings = {message.key: Reading(message, item.extraction) for message, item in work if item.extraction}
    ledger = OpenSlots(change)
    await consolidate(ledger, list(readings.values()), vectors.facts, embedder)

    counts: Counter[str] = Counter()
    by_job: dict[str, Counter[str]] = defaultdict(Counter)
    for message, item in work:
        reading = readings.get(message.key)
        finished = _failed(message, item.error) if item.error else _done(change.space, message, reading, vectors)
        change.put(finished)
        outcomes = Counter[str](result.outcome for result in reading.results) if reading else Counter()
        counts.update([finished.status], **outcomes)
        for job in message.jobs:
            by_job[job].update(["failed"] if item.error else outcomes)
    for job, outcomes in by_job.items():
        await jobs.count_outcomes(change.db, job, outcomes)

    requeued = [*await _scrub_late_sayings(ledger, readings), *await _reread_later_retractions(ledger, readings)]
    await ledger.close()
    return Settled([message for message, _ in work], counts, list({m.key: m for m in requeued}.values()))


async def _scrub_late_sayings(ledger: OpenSlots, readings: dict[str, Reading]) -> list[Message]:
    scrubbed = []
    for reading in readings.values():
        if reading.erased:
            wordings = [Wording.of(s.content.fact, s.content.claim.object) for s in reading.erased if s.content]
            replies = {"$gt": reading.message.number, "$lte": reading.message.number + REPLY_TURNS}
            within = {"conversation": reading.message.conversation, "number": replies}
            scrubbed += await scrub(ledger, reading.erased, wordings, within)
    return scrubbed


async def _reread_later_retractions(ledger: OpenSlots, readings: dict[str, Reading]) -> list[Message]:
    """ "Forget about Leeds" also holds for what was said before it and arrives after it."""
    change = ledger.change
    new = [saying for reading in readings.values() for saying, _ in reading.sayings if ledger.is_new(saying)]
    if not new:
        return []
    earliest = readings[min(new, key=said_order).message].message
    later = SWEEPING | {"said_at": {"$gte": earliest.said_at}}
    if not (sweeping := await change.db.parts(Message, change.space, later, "key", "cues")):
        return []
    met = cues_met(change.space, (saying.content for saying in new if saying.content))
    found = (
        await change.get(Message, [found["key"] for found in sweeping if met.intersection(found["cues"])])
    ).values()
    after = [message for message in found if message.status == "done" and message.said_order > earliest.said_order]
    return [reread(change, message, "extract", earliest.lane) for message in after]


def _failed(message: Message, error: str) -> Message:
    """It stays searchable by its keywords."""
    return replace(message, status="failed", error=error, jobs=(), searchable=True)


def _done(space: Space, message: Message, reading: Reading | None, vectors: Vectors) -> Message:
    embedding = vectors.messages.get(message.key, message.embedding)
    message = replace(message, status="done", error=None, jobs=(), searchable=True, embedding=embedding)
    if reading is None:
        return message
    return replace(
        message,
        extracted=True,
        results=tuple(reading.results),
        cues=cues(space, reading.extraction.retractions),
        asks_to_forget=any(retraction.forget for retraction in reading.extraction.retractions),
    )
