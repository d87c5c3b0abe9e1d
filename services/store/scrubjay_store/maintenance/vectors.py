"""Gives stored records their vectors afresh."""

from collections.abc import Sequence

from msgspec.structs import replace

from scrubjay_store.embedding import Embedder
from scrubjay_store.records import Memory, Message, Record, Statement

Embedded = Message | Statement | Memory


def wording(record: Record) -> str | None:
    """The words that its vector stands for, if it has one."""
    if isinstance(record, Message):
        return record.text if record.status == "done" and not record.origin.verbatim else None
    return record.content.fact if isinstance(record, Statement | Memory) and record.content else None


async def embedded(embedder: Embedder, records: Sequence[Record]) -> list[Record]:
    """Only where a vector is missing or another model's."""
    stale = [
        r
        for r in records
        if isinstance(r, Embedded) and wording(r) and (not r.embedding or r.embedding.model != embedder.model)
    ]
    turns = list({(r.role, r.text): None for r in stale if isinstance(r, Message)})
    facts = list({wording(r) or "": None for r in stale if not isinstance(r, Message)})
    for_turns, for_facts = await embedder.messages_and_facts(turns, facts)
    of_turns, of_facts = dict(zip(turns, for_turns, strict=True)), dict(zip(facts, for_facts, strict=True))
    fresh = {
        id(r): replace(r, embedding=of_turns[r.role, r.text] if isinstance(r, Message) else of_facts[wording(r) or ""])
        for r in stale
    }
    return [fresh.get(id(record), record) for record in records]
