"""Withholds what the assistant says of a user just after their erasure, since it wrote that with their memories."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass

from scrubjay.english.everyday import telling_stems
from scrubjay_store.adapters.mongo import echoes, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.erasures import ECHO_WINDOW
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.domain.space import Space
from scrubjay_store.domain.withholding import USER_ERASED, Seals

LATEST_MESSAGES = 20
"""The words of so many of the user's turns count too. They may not be read yet, and a reply is to one of them."""


@dataclass(frozen=True)
class UserEchoes:
    space: Space
    seal_key: bytes

    async def expect(self, db: Database) -> None:
        """Call it before the user is erased."""
        memories = await db.parts(Memory, self.space, {}, "content.fact")
        latest = await db.parts(
            Message, self.space, where.BY_USERS, "text", sort=[("said_at", -1)], limit=LATEST_MESSAGES
        )
        texts = [*(memory["content"]["fact"] for memory in memories), *(message["text"] for message in latest)]
        if seals := await asyncio.to_thread(self._sealed, texts):
            await echoes.await_for_user(db, self.space, seals, clock.now())

    async def among(self, db: Database, messages: list[Message]) -> Seals:
        """The erased user's words in the assistant's turns. One that the user says again is no longer an echo."""
        erased_at, first = self.space.predecessor_erased_at, messages[0]
        if erased_at is None or first.received_at > erased_at + ECHO_WINDOW or first.origin.imported:
            return self._seals(())
        said_again, replied = [
            await asyncio.to_thread(self._sealed, [message.text for message in messages if message.role == role])
            for role in ("user", "assistant")
        ]
        await echoes.stop_awaiting_for_user(db, self.space, said_again)
        return self._seals(await echoes.awaited_for_user(db, self.space, replied))

    def _seals(self, sealed: Iterable[str]) -> Seals:
        return Seals(self.seal_key, self.space.id, dict.fromkeys(sealed, USER_ERASED))

    def _sealed(self, texts: list[str]) -> set[str]:
        return set(map(self._seals(()).seal, {stem for text in texts for stem in telling_stems(text)}))
