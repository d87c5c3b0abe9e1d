"""Stores a request's new messages as pending, in one transaction. What was sent before is recognised and left alone."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta

from msgspec.structs import replace
from pymongo.errors import DuplicateKeyError

from scrubjay.faults import Conflict
from scrubjay_store.database import Database, Session
from scrubjay_store.documents import Document, addressed_to, keyed
from scrubjay_store.intake.drafts import Drafts
from scrubjay_store.intake.transcript import already_stored, digested
from scrubjay_store.records import Conversation, Message, Receipt, Record, Tombstone
from scrubjay_store.space import Space, new_key

IDLE = timedelta(minutes=30)


@dataclass(frozen=True)
class Acceptance:
    space: Space
    conversation_id: str
    ids: dict[str, str]
    """Every turn's message id, by its key, in the request's order."""
    new: list[Message] = field(default_factory=list)


@dataclass(frozen=True)
class _Known:
    """A stored turn, whether it still stands or was deleted."""

    key: str
    message_id: str
    number: int
    digests: tuple[str, ...]


async def accept(db: Database, tenant: str, drafts: Drafts, idempotency_key: str | None) -> Acceptance:
    fresh = Space.new(tenant, drafts.user_id)
    while (space := await db.space(fresh.id)) is None:
        with suppress(DuplicateKeyError):
            await db.add_space(fresh)
    return await db.transact(
        ("accept", space.id), lambda session: _Acceptor(db, session, space, drafts).run(idempotency_key)
    )


@dataclass
class _Acceptor:
    db: Database
    session: Session
    space: Space
    drafts: Drafts

    async def run(self, idempotency_key: str | None) -> Acceptance:
        """Rivals both write the conversation, or the receipt, so one of them is made to start again."""
        session, space = self.session, self.space
        receipt_key = space.digest("receipt", self.drafts.origin.audience, self.drafts.origin.agent_id, idempotency_key)
        fingerprint = space.digest(self.drafts.fingerprint) if idempotency_key else ""
        if fingerprint and (
            receipt := (await self.db.get(Receipt, space, [receipt_key], session=session)).get(receipt_key)
        ):
            if receipt.digest != fingerprint:
                raise Conflict("This Idempotency-Key was used for another request.")
            return Acceptance(space, receipt.conversation_id, dict(receipt.messages))

        turns = [digested(space, message) for message in self.drafts.messages]
        conversation = await self._conversation(turns)
        ids, new = self._sort_out(turns, conversation, await self._known(conversation, turns))
        writes: list[Record] = [*new]
        if fingerprint:
            messages = tuple(ids.items())
            writes.append(
                Receipt(key=receipt_key, digest=fingerprint, conversation_id=conversation.id, messages=messages)
            )
        await self.db.save(space, writes, session, new=True)
        if new:
            await self.db.save(space, [_extended(conversation, new)], session)
        return Acceptance(space, conversation.id, ids, new)

    def _blank(self, conversation_id: str, turns: list[Message]) -> Conversation:
        origin = self.drafts.origin
        return Conversation(
            key=self.space.digest(origin.audience, origin.verbatim, conversation_id),
            id=conversation_id,
            audience=origin.audience,
            source=origin.source,
            automatic=self.drafts.conversation_id is None,
            verbatim=origin.verbatim,
            first_at=turns[0].said_at,
            last_at=turns[0].said_at,
        )

    async def _conversation(self, turns: list[Message]) -> Conversation:
        blank = self._blank(self.drafts.conversation_id or new_key(), turns)
        if not blank.automatic:
            return (await self.db.get(Conversation, self.space, [blank.key], session=self.session)).get(
                blank.key, blank
            )
        alike = addressed_to(blank.audience, "audience") | {"automatic": True, "source": blank.source}
        query = alike | {"verbatim": blank.verbatim, "first_at": {"$lte": blank.first_at + IDLE}}
        for latest in await self.db.find(
            Conversation, self.space, query, sort=[("last_at", -1)], limit=1, session=self.session
        ):
            # A transcript that is sent again continues its conversation, however long that was idle.
            if blank.first_at <= latest.last_at + IDLE or any(
                known and turn.digests[0] in known.digests
                for turn, known in zip(turns, await self._known(latest, turns), strict=True)
            ):
                return latest
        return blank

    async def _known(self, conversation: Conversation, turns: list[Message]) -> list[_Known | None]:
        """For each turn, the stored one that it is: by its id, or else by its place in a transcript."""
        keys = [
            turn.origin.message_id and self.space.digest(conversation.key, turn.origin.message_id) for turn in turns
        ]
        queries = [keyed(self.space, filter(None, keys))] if any(keys) else []
        if len(turns) > 1 and not all(keys):
            ends = ({"$lt": len(turns)}, {"$gte": conversation.length - len(turns)})
            queries += [{"conversation": conversation.key, "number": end} for end in ends]
        stored = [known for query in queries for known in await self._stored(query)] if conversation.length else []
        by_key, by_number = {known.key: known for known in stored}, {known.number: known for known in stored}
        digests = {number: known.digests for number, known in by_number.items()}
        repeated = dict(enumerate(already_stored([turn.digests[0] for turn in turns], digests, conversation.length)))
        return [by_key.get(key) if key else by_number.get(repeated.get(place, -1)) for place, key in enumerate(keys)]

    async def _stored(self, query: Document) -> list[_Known]:
        fields = {"key": 1, "number": 1, "digests": 1, "origin.message_id": 1, "message_id": 1}
        return [
            _Known(found["key"], found.get("origin", found)["message_id"], found["number"], tuple(found["digests"]))
            for kind in (Message, Tombstone)
            async for found in self.db[kind].find(self.space.selector | query, fields, session=self.session)
        ]

    def _sort_out(
        self, turns: list[Message], conversation: Conversation, known: list[_Known | None]
    ) -> tuple[dict[str, str], list[Message]]:
        ids: dict[str, str] = {}
        new: dict[str, Message] = {}
        for turn, stored in zip(turns, known, strict=True):
            message_id = stored.message_id if stored else turn.origin.message_id or new_key()
            key = self.space.digest(conversation.key, message_id)
            ids[key] = message_id
            if (before := stored or new.get(key)) is None:
                origin = replace(turn.origin, conversation_id=conversation.id, message_id=message_id)
                number = conversation.length + len(new)
                new[key] = replace(turn, key=key, origin=origin, conversation=conversation.key, number=number)
            elif turn.digests[0] not in before.digests:
                raise Conflict(
                    f"messages: the id {message_id!r} was sent before with other content. PUT edits a message."
                )
        return ids, list(new.values())


def _extended(conversation: Conversation, new: list[Message]) -> Conversation:
    times = [conversation.first_at, conversation.last_at, *(message.said_at for message in new)]
    return replace(conversation, length=conversation.length + len(new), first_at=min(times), last_at=max(times))
