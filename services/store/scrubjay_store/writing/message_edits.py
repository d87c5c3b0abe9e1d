"""Editing and retrying messages."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from scrubjay.schemas import messages as api
from scrubjay_store.adapters.mongo import failures, where
from scrubjay_store.adapters.mongo.change import Change, SpaceErased, commit
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.outbox import Outbox
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Conversation, Message
from scrubjay_store.reading import lookup
from scrubjay_store.reading.replies import message_view
from scrubjay_store.writing.consolidation.open_slots import OpenSlots
from scrubjay_store.writing.intake.requests import Intake
from scrubjay_store.writing.intake.screened import Clues
from scrubjay_store.writing.policy.withholder import Withholding
from scrubjay_store.writing.requeue import redo_answer, requeue, reword


@dataclass
class MessageEdits:
    db: Database
    outbox: Outbox
    intake: Intake
    withholding: Withholding

    async def edit(
        self, access: Access, message_id: str, ref: api.MessageRef, screened: Callable[[str, Clues], Awaitable[str]]
    ) -> api.Message:
        """`screened` gives the new text, from the turn before. Waits until what depended on the old is redone."""
        access.to_write(ref.user_id)
        space = await lookup.space_of(self.db, access, ref.user_id)
        message = await lookup.message(self.db, space, message_id, ref, access.viewer(ref))
        before = where.turn(message.conversation, message.number - 1)
        previous = "".join(found.text for found in await self.db.find(Message, space, before))
        conversation = (await self.db.get(Conversation, space, [message.conversation])).get(message.conversation)
        text = await screened(previous, Clues(conversation.secret_lengths) if conversation else Clues())
        withholder = await self.withholding.of(space)

        async def decide(change: Change) -> list[Message]:
            message = await lookup.message(change.db, space, message_id, ref, access.viewer(ref))
            stored = (await change.get(Conversation, [message.conversation]))[message.conversation]
            discretion, edited = await withholder.edit(change.db, stored, replace(message, text=text))
            change.put(replace(stored, discretion=discretion))
            # Until the new text is read, the old statements point at none of it.
            slots = OpenSlots(change)
            for statement in await slots.said_in({message.key}):
                slots.put(replace(statement, span=(0, 0), remark=""))
            await slots.close()
            edited = reword(change, edited, edited.text, "index" if message.unread else "redo")
            return [edited, *await redo_answer(change, message)]

        pending = await withholder.classified.through(partial(commit, self.db, space, decide))
        self.outbox.send(space, pending, awaited=True)
        done = await self.intake.done(space, [message.key for message in pending]) or []
        return message_view(space, next(found for found in (*done, *pending) if found.key == message.key))

    async def retry(self, access: Access, request: api.Retry) -> api.Retried:
        access.to_write(request.user_id)
        viewer, retried = access.viewer(request), 0
        user_id = request.user_id or access.key.user_id
        users = [user_id] if user_id else None
        for space, _ in await failures.by_user(self.db, access.tenant, users, where.seen_by(viewer)):
            query = await lookup.messages_in(self.db, space, request.conversation_id, viewer)
            with suppress(SpaceErased):
                retried += await requeue(self.db, self.outbox, space, query | failures.FAILED)
        return api.Retried(retried=retried)
