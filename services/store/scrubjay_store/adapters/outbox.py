"""Puts pending messages on the bus. MongoDB holds them until they are done, so a failed publish loses nothing."""

import asyncio
from collections.abc import Mapping, Sequence
from datetime import timedelta, timezone
from itertools import takewhile

import structlog
from msgspec.structs import replace

from scrubjay.bus.connection import Bus
from scrubjay.bus.payloads import Chunk, Commit, Item
from scrubjay.candidates import Turn
from scrubjay.english.actions import actions_in
from scrubjay.english.games import is_playing_after
from scrubjay_store.adapters.background import Background
from scrubjay_store.adapters.locks import Locks
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.records import Message
from scrubjay_store.domain.space import Space

CHUNK_MESSAGES, CHUNK_CHARACTERS = 16, 100_000
# How far back the speaker's own last turn is looked for, and how much of an earlier turn travels along.
LOOK_BACK, CONTEXT_CHARACTERS = 3, 1_000


def turn_of(message: Message, earlier: Sequence[Message] = ()) -> Turn:
    """`earlier` are the messages before it, the nearest first."""
    previous = (other for other in earlier if other.voice != message.voice and other.number == message.number - 1)
    own_previous = next((other.text for other in earlier if other.voice == message.voice), "")
    return Turn(
        text=message.text,
        said_at=message.said_at.astimezone(timezone(timedelta(seconds=message.utc_offset))),
        speaker=message.origin.speaker,
        previous=next((other.text[-CONTEXT_CHARACTERS:] for other in previous), None),
        own_previous=own_previous[-CONTEXT_CHARACTERS:] or None,
        intent=message.intent,
        verbatim=message.origin.verbatim,
        in_game=is_playing_after(own_previous, False) if message.in_game is None else message.in_game,
        by_assistant=message.role == "assistant",
    )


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


def _chunks(space: Space, messages: list[Message], around: Mapping[tuple[str, int], Message]) -> list[Chunk]:
    request_id = structlog.contextvars.get_contextvars().get("request_id")
    blank = Chunk(space=space.id, epoch=space.epoch, tenant=space.tenant, lane="live", request_id=request_id, items=[])
    chunks: list[Chunk] = []
    characters = 0
    for message in messages:
        characters += len(message.text)
        if (
            not chunks
            or chunks[-1].lane != message.lane
            or len(chunks[-1].items) == CHUNK_MESSAGES
            or characters > CHUNK_CHARACTERS
        ):
            chunks.append(replace(blank, lane=message.lane, items=[]))
            characters = len(message.text)
        chunks[-1].items.append(
            Item(message.key, message.generation, _turn_among(message, around) if _is_read(message) else None)
        )
    return chunks


class Outbox:
    def __init__(self, db: Database, bus: Bus, background: Background) -> None:
        self._db, self._bus, self._background = db, bus, background
        self._locks = Locks()

    def send(self, space: Space, messages: list[Message], *, awaited: bool = False) -> None:
        """Returns at once. If the broker is away, the sweeper sends them later."""
        if messages:
            self._background.start(self.publish(space, messages, awaited=awaited))

    async def publish(self, space: Space, messages: list[Message], *, awaited: bool = False) -> None:
        # In the order of acceptance, so that "forget that" finds what it follows.
        async with self._locks[space.id, messages[0].lane]:
            chunks = _chunks(space, messages, await self._with_neighbours(space, messages))
            await asyncio.gather(*(self._bus.publish("messages", replace(chunk, awaited=awaited)) for chunk in chunks))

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
