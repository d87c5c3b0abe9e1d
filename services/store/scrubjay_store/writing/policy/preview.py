"""A turn as the extractor would get it, for a call that stores nothing and names no user."""

import dataclasses
from functools import partial

from msgspec.structs import replace

from scrubjay.candidates import Turn
from scrubjay_store.adapters.mongo import policies
from scrubjay_store.adapters.outbox import readable
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Audience, Conversation, Message, Origin
from scrubjay_store.domain.space import Space
from scrubjay_store.writing.policy.withholder import Withholding


async def withheld_turn(withholding: Withholding, access: Access, turn: Turn) -> Turn:
    """The tenant's categories and the turn's own requests hold, since it crosses the broker."""
    db, at = withholding.db, turn.said_at
    policy = replace(await policies.of_tenant(db, access.tenant), paused=False)
    withholder = withholding.under(Space.new(access.tenant, ""), policy)
    chat = Conversation(key="", id="", audience=Audience(), source="chat", first_at=at, last_at=at)
    said = partial(Message, origin=Origin(conversation_id="", message_id=""), said_at=at, received_at=at)
    turns = [
        said(key="previous", number=0, role="assistant", text=turn.previous or ""),
        said(key="own", number=1, role="user", text=turn.text, intent=turn.intent),
    ]
    _, (previous, own) = await withholder.classified.through(
        partial(withholder.turns, db, chat, turns, is_agents_key=False)
    )
    return dataclasses.replace(turn, text=readable(own), previous=turn.previous and readable(previous))
