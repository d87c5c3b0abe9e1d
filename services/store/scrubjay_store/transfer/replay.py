"""Applies the erasure log to a user or a tenant that came out of a backup. Doing it again changes nothing."""

from functools import partial
from typing import Any

from scrubjay_store.adapters.mongo import erasure_log, policies, spaces, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.erasures import LoggedErasure, as_last_logged, subject_of_tenant
from scrubjay_store.domain.policy import Policy
from scrubjay_store.domain.records import Message, Origin, Statement
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.erase import drop_messages
from scrubjay_store.writing.erasure.memory import turn_into_markers
from scrubjay_store.writing.erasure.scrub import cut_sentences
from scrubjay_store.writing.policy.honouring import archive_forgotten, note_forgettings
from scrubjay_store.writing.requeue import redo_answer


async def replay(db: Database, outbox: Outbox, space: Space) -> None:
    entries = await erasure_log.about(db, space)
    if any(entry.kind == "user" for entry in entries):
        await spaces.remove(db, space)
        return
    pending: list[Message] = []
    # A memory's erasure cuts its words by itself, and must find them where they were.
    for entry in sorted(entries, key=lambda entry: (entry.at, entry.kind == "words")):
        if entry.kind == "messages":
            # Retention may have buried the messages, and left their statements.
            stored = (Message, where.keyed(space, entry.keys)), (Statement, where.said_in(entry.keys) | where.UNERASED)
            if any([await db.exists(kind, space, query) for kind, query in stored]):
                pending += await commit(db, space, partial(_erase_messages, entry))
        elif entry.kind == "memory":
            markers = await db.parts(Statement, space, where.keyed(space, entry.keys) | where.ERASED, "key")
            if len(markers) < len(entry.keys):
                pending += await commit(db, space, partial(_erase_memory, entry))
        elif entry.kind == "words":
            would_cut = await commit(db, space, partial(_cut_words, entry), dry_run=True)
            pending += await commit(db, space, partial(_cut_words, entry)) if would_cut else []
    if (policy := as_last_logged(space.policy, entries, space.secret)[0]) != space.policy:
        await spaces.set_fields(db, space, policy=policy)
    await _forget_again(db, space, entries)
    await erasure_log.note_applied(db, space)
    outbox.send(space, list({message.key: message for message in pending}.values()))


async def replay_for_tenant(db: Database, tenant: str, restored: Policy) -> int:
    """Sets its policy as the log last saw it, or else as restored. Returns how many categories are lost."""
    entries = await erasure_log.with_subject(db, subject_of_tenant(tenant))
    policy, lost = as_last_logged(await policies.of_tenant(db, tenant) | restored, entries)
    await policies.set_for_tenant(db, tenant, policy, Policy.__struct_fields__)
    return lost


async def _forget_again(db: Database, space: Space, entries: list[LoggedErasure]) -> None:
    # One that came out of the log has no `message_id`, and an earlier replay may have stopped halfway through it.
    honoured = {request.message for request in space.forgettings if request.message_id}
    logged = [entry.forgetting for entry in entries if entry.forgetting]
    if missing := [request for request in logged if request.message not in honoured]:
        await commit(db, space, partial(note_forgettings, missing))
        await archive_forgotten(db, space)


async def _erase_messages(entry: LoggedErasure, change: Change) -> list[Message]:
    """As when it was logged, the answer to a single message is read again without it."""
    single = await change.get(Message, entry.keys if len(entry.keys) == 1 else ())
    await drop_messages(entry.keys, change)
    return [answer for message in single.values() for answer in await redo_answer(change, message)]


async def _erase_memory(entry: LoggedErasure, change: Change) -> list[Message]:
    """By its statements, since its id may have changed. One is enough to find it, and takes the others along."""
    slots, scrubbed = OpenSlots(change), []
    found = await slots.load(entry.keys)
    await slots.open(statement.slot for statement in found.values())
    await slots.fold()
    for memory in [m for period, m in slots.periods.items() if any(s.key in found for s in period.statements)]:
        await slots.fold()
        if memory.key in slots.memories:
            scrubbed += (await turn_into_markers(slots, memory, entry.at)).scrubbed
    if len(found) < len(entry.keys) and not await slots.load([entry.id]):
        slots.put(_marker_for_unread(entry))
    await slots.close()
    return scrubbed


async def _cut_words(entry: LoggedErasure, change: Change) -> list[Message]:
    digest = change.space.digest

    def cleaned(metadata: dict[str, Any]) -> dict[str, Any]:
        return {name: value for name, value in metadata.items() if digest(name, value) not in entry.fields}

    if (message := (await change.get(Message, entry.keys)).get(next(iter(entry.keys), ""))) is None:
        return []
    cuts = list(entry.cuts) if digest(message.text) == entry.text else []
    if not cuts and cleaned(message.metadata) == message.metadata:
        return []
    await (slots := OpenSlots(change)).said_in(entry.keys)
    cut = cut_sentences(slots, message, cuts, cleaned)
    await slots.close()
    return [cut]


def _marker_for_unread(entry: LoggedErasure) -> Statement:
    """The backup may hold a message that makes the claim, and has yet to be read."""
    return Statement(
        key=entry.id,
        kind="erased",
        erased_at=entry.at,
        fingerprints=entry.fingerprints,
        origin=Origin(conversation_id="", message_id="", audience=entry.audience),
        message="",
        span=(0, 0),
        said_at=entry.at,
        received_at=entry.at,
        number=0,
    )
