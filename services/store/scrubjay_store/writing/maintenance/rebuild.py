"""`rebuild`: gives stored records their vectors afresh."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from scrubjay_store.adapters.embedding import Embedder
from scrubjay_store.adapters.mongo import layout, spaces, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Memory, Message, Record, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.maintenance.steps import Step, for_each_user, step

Embedded = Message | Statement | Memory


async def rebuild(
    db: Database, embedder: Embedder, space: Space, *, stale_only: bool = False, dry_run: bool = False
) -> list[Step]:
    query = where.embedded(not_by=embedder.model if stale_only else None)
    steps = []
    # A memory takes its statement's vector, so statements come first and the fold does the rest.
    for kind in (Statement, Message):
        async for page in db.pages(kind, space, query):
            bare = await db.find(kind, space, where.keyed(space, page), without=["embedding"])
            fresh = bare if dry_run else await embedded(embedder, bare)
            steps += await commit(db, space, partial(_revector, fresh), dry_run=dry_run)
    return steps


async def finish_rebuild(db: Database, embedder: Embedder) -> None:
    """After a change of model. It picks up wherever it was stopped, since every vector names its model."""
    chore = partial(rebuild, db, embedder, stale_only=True)
    if await layout.is_rebuilding(db, embedder.model) and await for_each_user(spaces.each(db, {}), chore):
        await layout.note_rebuilt(db, embedder.model)


async def _revector(records: list[Record], change: Change) -> list[Step]:
    """A record whose words changed meanwhile gets its vector from that change."""
    statements = [record for record in records if isinstance(record, Statement)]
    slots = OpenSlots(change)
    stored = await slots.load(statement.key for statement in statements)
    await slots.open(statement.slot for statement in stored.values())
    for statement in statements:
        if (current := slots.statements.get(statement.key)) and wording(current) == wording(statement):
            slots.put(replace(current, embedding=statement.embedding))
    await slots.close()
    ids = [change.space.public(memory.key) for memory in slots.memories.values()]
    messages = {record.key: record for record in records if isinstance(record, Message) and wording(record)}
    for key, message in (await change.get(Message, messages)).items():
        if message.text == messages[key].text:
            change.put(replace(message, embedding=messages[key].embedding))
            ids.append(message.origin.message_id)
    return [step(change.space, "embedded", id) for id in ids]


def wording(record: Record) -> str | None:
    """The words that its vector stands for, if it has one."""
    if isinstance(record, Message):
        return record.text if record.searchable and record.status != "failed" and not record.origin.verbatim else None
    return record.content.fact if isinstance(record, Statement | Memory) and record.content else None


async def embedded(embedder: Embedder, records: Sequence[Record]) -> list[Record]:
    """Only where a vector is missing or another model's."""
    stale = [r for r in records if isinstance(r, Embedded) and wording(r) and not embedder.made(r.embedding)]
    turns = list({(r.role, r.text): None for r in stale if isinstance(r, Message)})
    facts = list({wording(r) or "": None for r in stale if not isinstance(r, Message)})
    for_turns, for_facts = await embedder.messages_and_facts(turns, facts)
    of_turns, of_facts = dict(zip(turns, for_turns, strict=True)), dict(zip(facts, for_facts, strict=True))
    fresh = {
        id(r): replace(r, embedding=of_turns[r.role, r.text] if isinstance(r, Message) else of_facts[wording(r) or ""])
        for r in stale
    }
    return [fresh.get(id(record), record) for record in records]
