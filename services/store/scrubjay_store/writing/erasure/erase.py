"""Erasing a memory, a message, a conversation, a speaker or a user. Each is logged in its own transaction."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial

from scrubjay.faults import NotFound
from scrubjay.schemas.common import Asker, UserRequest
from scrubjay.schemas.messages import Erased, MessageRef, SpeakerRef
from scrubjay_store.adapters.mongo import jobs, spaces, where
from scrubjay_store.adapters.mongo.change import Change, commit
from scrubjay_store.adapters.mongo.database import PAGE, Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.erasures import LoggedErasure, subject_of
from scrubjay_store.domain.records import TURN_ORDER, Memory, Message, Statement, Tombstone
from scrubjay_store.domain.space import space_id
from scrubjay_store.reading import lookup
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.erasure.memory import erase_memory
from scrubjay_store.writing.erasure.scrub import bury
from scrubjay_store.writing.erasure.user_echoes import UserEchoes
from scrubjay_store.writing.requeue import redo_answer


@dataclass
class Erasure:
    db: Database
    outbox: Outbox
    seal_key: bytes

    async def memory(self, access: Access, memory_id: str, asker: Asker) -> None:
        space = await lookup.space_holding(self.db, access, memory_id)
        access.to_write(space.user_id)

        async def decide(change: Change) -> list[Message]:
            memory = await lookup.memory(change.db, space, memory_id, access.viewer(asker))
            return await erase_memory(OpenSlots(change), memory)

        self.outbox.send(space, await commit(self.db, space, decide))

    async def message(self, access: Access, message_id: str, ref: MessageRef) -> None:
        access.to_write(ref.user_id)
        space = await lookup.space_of(self.db, access, ref.user_id)
        message = await lookup.message(self.db, space, message_id, ref, access.viewer(ref))

        async def decide(change: Change) -> list[Message]:
            await erase_messages([message.key], change)
            return await redo_answer(change, message)

        self.outbox.send(space, await commit(self.db, space, decide))

    async def conversation(self, access: Access, conversation_id: str, request: UserRequest) -> Erased:
        """A page at a time, since it may be of any length. If that is interrupted, calling again finishes it."""
        access.to_write(request.user_id)
        space = await lookup.space_of(self.db, access, request.user_id)
        if not (keys := await lookup.conversations(self.db, space, conversation_id, access.viewer(request))):
            raise NotFound("No conversation has this id.")
        total = Erased(messages=0, memories=0)
        # Retention may have buried some of its messages already, and left their statements.
        for kind in (Tombstone, Message):
            async for page in self.db.pages(kind, space, where.in_conversations(keys), sort=TURN_ORDER):
                erased = await commit(self.db, space, partial(erase_messages, page))
                total.messages += erased.messages
                total.memories += erased.memories
        return total

    async def speaker(self, access: Access, request: SpeakerRef) -> Erased:
        """All that one member of a group said. If that is interrupted, calling again finishes it."""
        access.to_write(request.user_id)
        access.to_span_scopes()
        space, theirs = await lookup.space_of(self.db, access, request.user_id), where.spoken_by(request.speaker)
        # Retention may have buried some of their messages, and left the statements.
        said = {found["message"] for found in await self.db.parts(Statement, space, theirs, "message")}
        messages = {found["key"] for found in await self.db.parts(Message, space, theirs, "key")}
        total = Erased(messages=len(messages), memories=0)
        for found in await self.db.parts(Memory, space, theirs, "key"):
            scrubbed = await commit(self.db, space, partial(_erase_if_only_in, found["key"], said))
            self.outbox.send(space, [message for message in scrubbed or () if message.key not in messages])
            total.memories += scrubbed is not None
        keys = sorted(said | messages)
        for start in range(0, len(keys), PAGE):
            total.memories += (
                await commit(self.db, space, partial(erase_messages, keys[start : start + PAGE]))
            ).memories
        return total

    async def user(self, access: Access, user_id: str) -> Erased:
        access.to_write(user_id)
        access.to_span_scopes()
        space = await self.db.space(space_id(access.tenant, user_id))
        if space is None:
            return Erased(messages=0, memories=0)
        messages, memories = [await self.db.count(kind, space, {}) for kind in (Message, Memory)]
        await UserEchoes(space, self.seal_key).expect(self.db)
        await spaces.remove(self.db, space, [LoggedErasure(at=clock.now(), kind="user", subject=subject_of(space))])
        await jobs.forget_user(self.db, access.tenant, user_id)
        self.outbox.announce(space, settled=True)
        return Erased(messages=messages, memories=memories)


async def _erase_if_only_in(key: str, messages: set[str], change: Change) -> list[Message] | None:
    """A memory that somebody else has stated too is left to stand on their words."""
    if (memory := (await change.get(Memory, [key])).get(key)) is None:
        return None
    await (slots := OpenSlots(change)).open([memory.slot])
    is_shared = any(statement.message not in messages for statement in slots.behind(memory))
    return None if is_shared else await erase_memory(slots, memory)


async def erase_messages(keys: list[str], change: Change) -> Erased:
    change.log_erasure(kind="messages", keys=tuple(keys))
    return await drop_messages(keys, change)


async def drop_messages(keys: Collection[str], change: Change) -> Erased:
    messages = (await change.get(Message, keys)).values()
    slots = OpenSlots(change)
    for statement in await slots.said_in(set(keys)):
        # Markers stay, or an older chat could bring back what was erased.
        if statement.kind != "erased":
            slots.drop(statement)
    for message in messages:
        bury(change, message)
    return Erased(messages=len(messages), memories=len(await slots.close()))
