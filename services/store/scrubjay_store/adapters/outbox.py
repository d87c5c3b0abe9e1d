"""Puts pending messages on the bus. MongoDB holds them until they are done, so a failed publish loses nothing."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta, timezone
from itertools import takewhile

import structlog
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import Chunk, Commit, Item
from scrubjay.candidates import WITHHELD, Turn
from scrubjay.english.actions import actions_in
from scrubjay.english.games import is_playing_after
from scrubjay.schemas.common import Lane
from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space

CHUNK_MESSAGES, CHUNK_CHARACTERS = 16, 100_000
# How far back the speaker's own last turn is looked for, and how much of an earlier turn travels along.
LOOK_BACK, CONTEXT_CHARACTERS = 3, 1_000
PAUSE_SECONDS, GATHER_SECONDS = 0.3, 3
"""A user's messages are gathered until they pause for the first, and for the second at most."""
GATHERED = {"live": CHUNK_MESSAGES, "bulk": 2 * CHUNK_MESSAGES}
"""Or until there are so many. With more, the workers would stand idle."""


def turn_of(message: Message, earlier: Sequence[Message] = ()) -> Turn:
    """`earlier` are the messages before it, the nearest first."""
    previous = (other for other in earlier if other.voice != message.voice and other.number == message.number - 1)
    own_previous = next((readable(other) for other in earlier if other.voice == message.voice), "")
    return Turn(
        text=readable(message),
        said_at=message.said_at.astimezone(timezone(timedelta(seconds=message.utc_offset))),
        speaker=message.origin.speaker,
        previous=next((readable(other)[-CONTEXT_CHARACTERS:] for other in previous), None),
        own_previous=own_previous[-CONTEXT_CHARACTERS:] or None,
        intent=message.intent,
        verbatim=message.origin.verbatim,
        in_game=is_playing_after(own_previous, False) if message.in_game is None else message.in_game,
        by_assistant=message.role == "assistant",
    )


def readable(message: Message) -> str:
    """A withheld sentence becomes a break of its marker's length, so that spans still fit the stored text."""
    return message.text.replace(WITHHELD, "\n".rjust(len(WITHHELD))) if message.withheld else message.text


def _is_read(message: Message) -> bool:
    """Few of the assistant's turns report an action, and only those travel. One that is edited may have lost its."""
    return message.task != "index" and (message.role == "user" or message.extracted or bool(actions_in(message.text)))


def looks_back(message: Message) -> list[tuple[str, int]]:
    """The conversation and number of each turn that it is read with, the nearest first."""
    numbers = range(message.number - 1, max(message.number - 1 - LOOK_BACK, -1), -1)
    is_chat = message.role == "user" and _is_read(message) and not message.origin.verbatim
    return [(message.conversation, number) for number in numbers if is_chat]


def _turn_among(message: Message, around: Mapping[tuple[str, int], Message]) -> Turn:
    # Not past a deleted turn, or "forget that" would mean another.
    return turn_of(message, [around[place] for place in takewhile(around.__contains__, looks_back(message))])


@dataclass
class _Parcel:
    """One user's messages in one lane, from one request or several."""

    messages: list[Message] = field(default_factory=list)
    request_ids: dict[str, str | None] = field(default_factory=dict)
    """By the message's key."""
    awaited: bool = False
    is_due: asyncio.Event = field(default_factory=asyncio.Event)
    added_at: float = field(default_factory=time.monotonic)

    async def gathered(self) -> None:
        deadline = time.monotonic() + GATHER_SECONDS
        while (
            not self.is_due.is_set() and (left := min(self.added_at + PAUSE_SECONDS, deadline) - time.monotonic()) > 0
        ):
            with suppress(TimeoutError):
                await asyncio.wait_for(self.is_due.wait(), left)


def _chunks(space: Space, parcel: _Parcel, around: Mapping[tuple[str, int], Message]) -> list[Chunk]:
    blank = Chunk(space=space.id, epoch=space.epoch, tenant=space.tenant, lane="live", awaited=parcel.awaited, items=[])
    chunks: list[Chunk] = []
    characters = 0
    for message in parcel.messages:
        characters += len(message.text)
        if (
            not chunks
            or chunks[-1].lane != message.lane
            or len(chunks[-1].items) == CHUNK_MESSAGES
            or characters > CHUNK_CHARACTERS
        ):
            chunks.append(replace(blank, lane=message.lane, items=[]))
            characters = len(message.text)
        turn = _turn_among(message, around) if _is_read(message) else None
        chunks[-1].items.append(
            Item(message.key, message.generation, turn, request_id=parcel.request_ids.get(message.key))
        )
    return chunks


class Outbox:
    def __init__(self, db: Database, bus: Bus, background: Background) -> None:
        self._db, self._bus, self._background = db, bus, background
        self._parcels: dict[tuple[str, Lane], _Parcel] = {}

    def send(self, space: Space, messages: list[Message], *, awaited: bool = False) -> None:
        """Returns at once. If the broker is away, the sweeper sends them later."""
        if not messages:
            return
        line = space.epoch, messages[0].lane
        if line not in self._parcels:
            self._parcels[line] = _Parcel()
            self._background.start(self._dispatch(space, line))
        parcel = self._parcels[line]
        parcel.messages += messages
        request_id = structlog.contextvars.get_contextvars().get("request_id")
        parcel.request_ids |= dict.fromkeys((message.key for message in messages), request_id)
        parcel.awaited |= awaited
        parcel.added_at = time.monotonic()
        if awaited or len(parcel.messages) >= GATHERED[line[1]] or messages[0].origin.imported:
            parcel.is_due.set()

    async def _dispatch(self, space: Space, line: tuple[str, Lane]) -> None:
        """In the order of acceptance, so that "forget that" finds what it follows.

        The first live messages go at once. The rest go together until a pause, which costs the workers far less.
        """
        try:
            if line[1] == "bulk":
                await self._parcels[line].gathered()
            while (parcel := self._parcels[line]).messages:
                self._parcels[line] = following = _Parcel()
                await self._publish(space, parcel)
                await following.gathered()
        finally:
            del self._parcels[line]

    async def publish(self, space: Space, messages: list[Message]) -> None:
        await self._publish(space, _Parcel(messages))

    async def _publish(self, space: Space, parcel: _Parcel) -> None:
        chunks = _chunks(space, parcel, await self._with_neighbours(space, parcel.messages))
        await asyncio.gather(*(self._bus.publish("messages", chunk) for chunk in chunks))

    async def turn(self, space: Space, message: Message) -> Turn:
        """As the extractor is sent it."""
        return _turn_among(message, await self._with_neighbours(space, [message]))

    def announce(self, space: Space, counts: Mapping[str, int] | None = None, *, settled: bool = False) -> None:
        self._background.start(self._bus.announce(Commit(space.id, dict(counts or {}), settled)))

    async def _with_neighbours(self, space: Space, messages: list[Message]) -> dict[tuple[str, int], Message]:
        around = {(message.conversation, message.number): message for message in messages}
        if missing := {place for message in messages for place in looks_back(message)} - around.keys():
            found = await self._db.find(Message, space, where.turns_at(space, missing))
            around |= {(message.conversation, message.number): message for message in found}
        return around
