"""Finds what an id names. What the caller may not see is not found."""

from scrubjay.faults import Conflict, NotFound
from scrubjay.schemas.messages import MessageRef
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.access import NOTHING, Access
from scrubjay_store.domain.records import Conversation, Memory, Message
from scrubjay_store.domain.space import Space, space_id, split
from scrubjay_store.domain.viewer import Viewer


async def space_of(db: Database, access: Access, user_id: str) -> Space:
    """An unknown user gets a space that is stored nowhere, and so is empty."""
    access.to_read(user_id)
    return await db.space(space_id(access.tenant, user_id)) or Space.new(access.tenant, user_id)


async def space_holding(db: Database, access: Access, public_id: str) -> Space:
    return access.to_look_up(await db.space(split(public_id)[0]))


async def memory(db: Database, space: Space, public_id: str, viewer: Viewer) -> Memory:
    _, key = split(public_id)
    found = (await db.get(Memory, space, [key])).get(key)
    if found is None or not viewer.sees(found.origin.audience):
        raise NotFound(NOTHING)
    return found


async def conversations(db: Database, space: Space, conversation_id: str, viewer: Viewer) -> list[str]:
    """One id names a conversation for each audience that wrote to it. Returns their keys."""
    found = await db.find(Conversation, space, where.conversations_seen_by(viewer, conversation_id))
    return [conversation.key for conversation in found]


async def messages_in(db: Database, space: Space, conversation_id: str | None, viewer: Viewer) -> Query:
    """Without a conversation, all that the viewer sees."""
    if conversation_id is None:
        return where.seen_by(viewer)
    return where.in_conversations(await conversations(db, space, conversation_id, viewer))


async def message_keys(db: Database, space: Space, conversation_id: str, message_id: str, viewer: Viewer) -> list[str]:
    return [space.digest(key, message_id) for key in await conversations(db, space, conversation_id, viewer)]


async def message(db: Database, space: Space, message_id: str, ref: MessageRef, viewer: Viewer) -> Message:
    keys = await message_keys(db, space, ref.conversation_id, message_id, viewer)
    found = list((await db.get(Message, space, keys)).values())
    if not found:
        raise NotFound("No message has this id in this conversation.")
    # The asker's own private message hides a shared one of the same id.
    own = [message for message in found if message.origin.audience in viewer.audiences[1:]] or found
    if len(own) > 1:
        raise Conflict("Messages of several scopes have this id. Name one by agent_id or run_id alone.")
    return own[0]
