"""Finds what an id names. What the caller may not see is not found."""

from scrubjay.faults import Conflict, NotFound
from scrubjay.schemas.messages import MessageRef
from scrubjay_store.access import Access
from scrubjay_store.database import Database
from scrubjay_store.documents import seen_by
from scrubjay_store.records import Conversation, Memory, Message
from scrubjay_store.space import Space, space_id, split
from scrubjay_store.viewer import Viewer

NOTHING = "Nothing has this id."


async def space_of(db: Database, access: Access, user_id: str) -> Space:
    """An unknown user gets a space that is stored nowhere, and so is empty."""
    access.to_read(user_id)
    return await db.space(space_id(access.tenant, user_id)) or Space.new(access.tenant, user_id)


async def space_holding(db: Database, access: Access, public_id: str) -> Space:
    space = await db.space(split(public_id)[0])
    if space is None or space.tenant != access.tenant or not access.reaches(space.user_id):
        raise NotFound(NOTHING)
    return space


async def memory(db: Database, space: Space, public_id: str, viewer: Viewer) -> Memory:
    _, key = split(public_id)
    found = (await db.get(Memory, space, [key])).get(key)
    if found is None or not viewer.sees(found.origin.audience):
        raise NotFound(NOTHING)
    return found


async def conversations(db: Database, space: Space, conversation_id: str, viewer: Viewer) -> list[str]:
    """One id names a conversation for each audience that wrote to it. Returns their keys."""
    found = await db.find(Conversation, space, {"id": conversation_id} | seen_by(viewer, "audience"))
    return [conversation.key for conversation in found]


async def message(db: Database, space: Space, message_id: str, ref: MessageRef, viewer: Viewer) -> Message:
    keys = [space.digest(key, message_id) for key in await conversations(db, space, ref.conversation_id, viewer)]
    found = list((await db.get(Message, space, keys)).values())
    if not found:
        raise NotFound("No message has this id in this conversation.")
    # The asker's own private message hides a shared one of the same id.
    own = [message for message in found if message.origin.audience in viewer.audiences[1:]] or found
    if len(own) > 1:
        raise Conflict("Messages of several scopes have this id. Name one by agent_id or run_id alone.")
    return own[0]
