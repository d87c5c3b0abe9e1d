"""Enters extracted messages in the ledger, and says what became of each candidate."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from msgspec.structs import replace

from scrubjay.candidates import Extraction
from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.domain.fold import said_order
from scrubjay_store.domain.records import Embedding, Message, Result, Statement
from scrubjay_store.domain.statements import Sayings, as_the_users, erasure_of, marker
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.consolidation.outcomes import Outcomes
from scrubjay_store.writing.consolidation.paraphrase import find_paraphrase
from scrubjay_store.writing.consolidation.retractions import is_pattern, resolve


@dataclass
class Reading:
    """One message's statements, and then what came of them."""

    message: Message
    extraction: Extraction
    sayings: list[tuple[Statement, list[Statement]]] = field(default_factory=list)
    """Each with the endings that it brings."""
    retractions: list[Statement] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    erased: list[Statement] = field(default_factory=list)
    """Said before their memory was erased, and read only now. Their words must go too."""

    @property
    def statements(self) -> list[Statement]:
        return [s for saying, endings in self.sayings for s in (saying, *endings)] + self.retractions


async def consolidate(
    ledger: OpenSlots, readings: list[Reading], embeddings: Mapping[str, Embedding], embedder: Embedder
) -> None:
    """`embeddings` has each candidate's, by its fact."""
    for reading in readings:
        _make_statements(reading, Sayings(ledger.change.space, reading.message), embeddings)
    await _open_slots(ledger, readings)
    await _enter_sayings(ledger, readings, embedder)
    _drop_unsaid(ledger, readings)
    ledger.fold()
    await _enter_endings(ledger, readings)
    ledger.fold()
    outcomes = Outcomes(ledger)
    for reading in readings:
        reading.results = [result for saying in reading.sayings for result in outcomes.of_saying(*saying)]
        reading.results += [
            result for retraction in reading.retractions for result in outcomes.of_retraction(retraction)
        ]


def _make_statements(reading: Reading, make: Sayings, embeddings: Mapping[str, Embedding]) -> None:
    sayings = {}
    for candidate in reading.extraction.candidates:
        saying = make.says(candidate, embeddings[candidate.fact])
        # Of a claim made twice in one message, the later counts.
        sayings[saying.key] = saying, make.endings(candidate)
    reading.sayings = list(sayings.values())
    reading.retractions = [
        make.retracts(position, retraction.span, forget=retraction.forget)
        for retraction in reading.extraction.retractions
        for position in retraction.positions
        if not is_pattern(position)
    ]


async def _open_slots(ledger: OpenSlots, readings: list[Reading]) -> None:
    statements = [statement for reading in readings for statement in reading.statements]
    topics = [statement.topic for statement in statements if statement.topic]
    # Earlier statements of a message that is read again may have moved to any slot.
    again = [reading.message.key for reading in readings if reading.message.generation]
    others = [{name: {"$in": values}} for name, values in (("topic", topics), ("message", again)) if values]
    await ledger.open((statement.slot for statement in statements), *others)


async def _enter_sayings(ledger: OpenSlots, readings: list[Reading], embedder: Embedder) -> None:
    topics: dict[str, dict[str, Statement]] = defaultdict(dict)
    markers: dict[str, list[Statement]] = defaultdict(list)
    for statement in sorted(ledger.statements.values(), key=said_order):
        topics[statement.topic].setdefault(statement.slot, statement)
        if statement.erased_at:
            markers[statement.slot].append(statement)
    for reading in readings:
        for saying, _ in reading.sayings:
            if said_before := _as_known(ledger, saying, reading.message):
                ledger.put(said_before)
                continue
            if not ledger.slot(saying.slot) and (
                twin := await find_paraphrase(saying, topics[saying.topic].values(), embedder)
            ):
                saying = replace(saying, slot=twin.slot, value=twin.value)
            if erased_at := erasure_of(saying, markers[saying.slot]):
                reading.erased.append(saying)
                saying = marker(saying, erased_at)
            ledger.put(saying)
            topics[saying.topic].setdefault(saying.slot, saying)


def _as_known(ledger: OpenSlots, saying: Statement, message: Message) -> Statement | None:
    """A replay changes nothing. An edit of the message brings its new words, and leaves the statement in its slot."""
    known = ledger.statements.get(saying.key)
    if known and message.task != "redo":
        return known
    if known and known.edited:
        return replace(known, span=saying.span)
    if known is None or known.kind == "erased":
        return None
    if known.origin.audience != saying.origin.audience:
        saying = as_the_users(ledger.change.space, saying)
    return replace(saying, slot=known.slot, value=known.value)


async def _enter_endings(ledger: OpenSlots, readings: list[Reading]) -> None:
    outcomes = Outcomes(ledger)
    for reading in readings:
        for retraction in reading.extraction.retractions:
            reading.retractions += await resolve(ledger, reading.message, retraction)
        endings = list(reading.retractions)
        for saying, brought in reading.sayings:
            memory = outcomes.memory_of(saying)
            endings += [replace(ending, successor=memory and memory.key) for ending in brought]
        for ending in endings:
            if ending.key not in ledger.statements:
                ledger.put(ending)


def _drop_unsaid(ledger: OpenSlots, readings: list[Reading]) -> None:
    """An edited message takes back all but the claims that it still makes. Markers stay, or the erased could return."""
    edited = {reading.message.key for reading in readings if reading.message.task == "redo"}
    said = {saying.key for reading in readings for saying, _ in reading.sayings}
    for statement in ledger.said_in(edited):
        if statement.key not in said and statement.kind != "erased":
            ledger.drop(statement)
