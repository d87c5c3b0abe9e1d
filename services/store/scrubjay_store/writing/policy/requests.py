"""Reads the requests in a conversation's new turns, and looks up what it takes to tell what they cover."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import pairwise

from scrubjay.english.everyday import telling_stems
from scrubjay.english.words import STOP_WORDS, stems
from scrubjay.mem0_labels import is_endless
from scrubjay.schemas.policy import CATEGORIES, OTHER_REASONS
from scrubjay_store.adapters.mongo import where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain.forgetting import voice_of
from scrubjay_store.domain.policy import EVERYONE, Category
from scrubjay_store.domain.records import IDLE, Conversation, Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.judging.asking import Ask, asks_in
from scrubjay_store.writing.policy.classifier import Classified

LOOK_BACK = 20
"""How many stored turns are read for "don't remember that", and for the words that a reply may echo."""
INLINE_CHARACTERS = 1_500
"""A text of this length is read in less time than it takes to hand it to a thread."""
DAY = timedelta(days=1)
_TOPICS = tuple(Category(name) for name in CATEGORIES if name != "instructions")


@dataclass(frozen=True)
class Request:
    ask: Ask
    categories: tuple[Category, ...] = ()
    reveals_nothing: bool = False
    """Its sentence names only a category, or a fact that is stored already."""


@dataclass
class Requests:
    by_message: dict[str, list[Request]] = field(default_factory=dict)
    speaking_for_all: set[str] = field(default_factory=lambda: {EVERYONE})
    """The voices that are the user's. Any other is one of a group."""
    stored: list[Message] = field(default_factory=list)
    """The conversation's last turns, oldest first, if a request reaches back."""
    chat_start: int = 0
    """The number of the turn that "this chat" begins with."""


@dataclass
class RequestReader:
    db: Database
    space: Space
    classified: Classified

    async def read(self, conversation: Conversation, messages: Sequence[Message]) -> Requests:
        found = Requests()
        own = [m for m in messages if m.role == "user" and not m.origin.imported]
        reading = (asks_in(message.text) for message in own)
        is_short = sum(len(message.text) for message in own) <= INLINE_CHARACTERS
        asks = list(reading) if is_short else await asyncio.to_thread(lambda: list(reading))
        asking = [(message, its) for message, its in zip(own, asks, strict=True) if its]
        for message, its in asking:
            found.by_message[message.key] = [await self._looked_up(ask) for ask in its]
        for speaker in {message.origin.speaker for message, _ in asking}:
            if speaker and await self._is_alone(speaker, messages):
                found.speaking_for_all.add(voice_of(self.space, speaker))
        kinds = {ask.kind for _, its in asking for ask in its}
        if kinds & {"previous", "previous_or_next", "chat"}:
            last = where.turns(conversation.key, range(conversation.length - LOOK_BACK, conversation.length))
            found.stored = await self.db.find(Message, self.space, last, sort=["number"], without=["embedding"])
        if "chat" in kinds and is_endless(conversation.id):
            found.chat_start = await self._start_of_sitting(conversation, messages[0])
        return found

    async def _looked_up(self, ask: Ask) -> Request:
        if ask.kind == "never_store":
            categories = tuple(map(Category, ask.categories)) or (self._category_of(ask.about),)
            return Request(ask, categories, ask.is_alone and bool(ask.categories))
        if ask.kind in ("fact", "forget") and ask.is_alone:
            # "Forget my address" names no value.
            names_no_value = ask.kind == "forget" and not telling_stems(ask.about) and "that " not in ask.about
            known = where.mentioning_all("content.fact", stems(ask.about))
            return Request(ask, reveals_nothing=names_no_value or await self.db.exists(Memory, self.space, known))
        return Request(ask)

    def _category_of(self, topic: str) -> Category:
        """A sensitive topic stands for its whole category, so that the policy doesn't itself record the word."""
        if built_in := self.classified.test(_TOPICS)(topic):
            return Category(built_in)
        words = tuple(word[:64] for word in topic.split() if word not in STOP_WORDS)
        name = " ".join(words)
        return Category(f"{name} (asked in chat)" if name in (*CATEGORIES, *OTHER_REASONS) else name, (name,), words)

    async def _is_alone(self, speaker: str, messages: Sequence[Message]) -> bool:
        """Many backends name their one user."""
        origins = [message.origin for message in messages if message.role == "user"]
        if any(
            origin.speaker != speaker or {*origin.participants, *origin.recipients} - {speaker} for origin in origins
        ):
            return False
        return not await self.db.exists(Message, self.space, where.chat_by_others_than(speaker))

    async def _start_of_sitting(self, conversation: Conversation, first_new: Message) -> int:
        """An id that an application uses for good names no one chat, so a pause marks where this one began."""
        recent = where.in_conversations([conversation.key]) | where.said_within(first_new.said_at - DAY, None)
        rows = await self.db.parts(Message, self.space, recent, "number", "said_at", sort=["number"])
        turns = [*((row["number"], row["said_at"]) for row in rows), (first_new.number, first_new.said_at)]
        return int(max((turn for (_, was), (turn, at) in pairwise(turns) if at - was > IDLE), default=turns[0][0]))
