"""Does what a stored message's requests left to be done.

The gateway does it before it answers. Should it stop halfway, the worker that gets the message finishes it.
"""

from collections.abc import Iterable
from functools import partial, reduce

from msgspec.structs import replace

from scrubjay.schemas.policy import MAX_CATEGORIES
from scrubjay_store.adapters.mongo import policies, spaces, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import PAGE, Database
from scrubjay_store.domain import forgetting
from scrubjay_store.domain.policy import EVERYONE, Due, Forgetting, Policy
from scrubjay_store.domain.records import Memory, Message, Tombstone
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import with_replies
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.erase import erase_messages


async def honour(db: Database, space: Space, messages: Iterable[Message]) -> None:
    """Every step can be taken twice."""
    for message in messages:
        if due := message.due:
            if due.never_store or due.forgetting or due.is_off_record:
                await commit(db, space, partial(_note_in_space, message.key))
            if due.erased_turns:
                await _erase_turns(db, space, message, range(*due.erased_turns), due.voice)
            if due.forgetting:
                await archive_forgotten(db, space)
            await commit(db, space, partial(_close, message.key))


async def _still_due(change: Change, key: str) -> tuple[Message, Due] | None:
    message = (await change.get(Message, [key])).get(key)
    return (message, message.due) if message and message.due else None


async def _note_in_space(key: str, change: Change) -> None:
    if found := await _still_due(change, key):
        (_, due), space = found, change.space
        if due.never_store:
            names = {category.name for category in space.policy.never_store}
            policy = space.policy | Policy(never_store=tuple(one for one in due.never_store if one.name not in names))
            await policies.set_for_user(
                change.db, space, replace(policy, never_store=policy.never_store[:MAX_CATEGORIES])
            )
        if due.forgetting:
            await note_forgettings([due.forgetting], change)
            # The caller's ids may hold a user's name.
            change.log_erasure(kind="forgetting", forgetting=replace(due.forgetting, conversation_id="", message_id=""))
        if due.is_off_record:
            await spaces.set_fields(change.db, space, has_gone_off_record=True)


async def note_forgettings(requests: Iterable[Forgetting], change: Change) -> None:
    forgettings = reduce(forgetting.adding, requests, change.space.forgettings)
    await spaces.set_fields(change.db, change.space, forgettings=forgettings)


async def archive_forgotten(db: Database, space: Space) -> None:
    async for page in db.pages(Memory, space, {}):
        await commit(db, space, partial(_fold_again, page))


async def _erase_turns(db: Database, space: Space, asking: Message, numbers: range, voice: str) -> None:
    turns = where.turns(asking.conversation, numbers)
    stored = await db.find(Message, space, turns, sort=["number"], without=["embedding"])
    keys = [turn.key for turn in with_replies(space, stored, voice)]
    if voice == EVERYONE:
        # Retention may have buried some turns already, and left their statements.
        keys += [found["key"] for found in await db.parts(Tombstone, space, turns, "key")]
    if voice == EVERYONE and not numbers.start:
        facts = space.digest(asking.origin.audience, True, asking.origin.conversation_id)
        keys += [found["key"] for found in await db.parts(Message, space, where.in_conversations([facts]), "key")]
    for start in range(0, len(keys), PAGE):
        await commit(db, space, partial(erase_messages, keys[start : start + PAGE]))


async def _fold_again(keys: list[str], change: Change) -> None:
    """The fold archives what the space's forgettings cover."""
    slots = OpenSlots(change)
    await slots.open(memory.slot for memory in (await change.get(Memory, keys)).values())
    await slots.close()


async def _close(key: str, change: Change) -> None:
    if found := await _still_due(change, key):
        message, _ = found
        change.put(replace(message, due=None))
        change.note_requests(message, message.requests)
