"""Stores a request's new messages as pending, in one transaction. What was sent before is recognised and left alone."""

from dataclasses import dataclass, field
from datetime import timedelta
from itertools import zip_longest

from msgspec.structs import replace

from scrubjay.faults import Conflict
from scrubjay_store.adapters.mongo import spaces, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import Conversation, Message, Receipt, Record, Tombstone, digested
from scrubjay_store.domain.space import Space, new_key
from scrubjay_store.writing.intake.backlog import Backlog
from scrubjay_store.writing.intake.drafts import Drafts
from scrubjay_store.writing.intake.transcript import REGENERATIONS, Known, already_stored

IDLE = timedelta(minutes=30)


@dataclass(frozen=True)
class Acceptance:
    space: Space
    conversation_id: str
    ids: dict[str, str]
    """Every turn's message id, by its key, in the request's order."""
    new: list[Message] = field(default_factory=list)


async def accept(
    db: Database, backlog: Backlog, tenant: str, drafts: Drafts, idempotency_key: str | None, *, awaited: bool
) -> Acceptance:
    space = await spaces.get_or_add(db, tenant, drafts.user_id)
    return await db.transact(
        ("accept", space.id), lambda within: _Acceptor(within, backlog, space, drafts, awaited).run(idempotency_key)
    )


@dataclass
class _Acceptor:
    db: Database
    backlog: Backlog
    space: Space
    drafts: Drafts
    awaited: bool

    async def run(self, idempotency_key: str | None) -> Acceptance:
        """Rivals both write the conversation, or the receipt, so one of them is made to start again."""
        space = self.space
        receipt_key = space.digest("receipt", self.drafts.origin.audience, self.drafts.origin.agent_id, idempotency_key)
        fingerprint = space.digest(self.drafts.fingerprint) if idempotency_key else ""
        if fingerprint and (receipt := (await self.db.get(Receipt, space, [receipt_key])).get(receipt_key)):
            if receipt.digest != fingerprint:
                raise Conflict("This Idempotency-Key was used for another request.")
            return Acceptance(space, receipt.conversation_id, dict(receipt.messages))

        turns = [digested(space, message) for message in self.drafts.messages]
        conversation = await self._conversation(turns)
        ids, new = self._sort_out(turns, conversation, await self._known(conversation, turns))
        new = await self.backlog.admit(space, new, awaited=self.awaited) if new else []
        writes: list[Record] = [*new]
        if fingerprint:
            messages = tuple(ids.items())
            writes.append(
                Receipt(key=receipt_key, digest=fingerprint, conversation_id=conversation.id, messages=messages)
            )
        await self.db.save(space, writes, new=True)
        if new:
            await self.db.save(space, [_extended(conversation, new)])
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
            return (await self.db.get(Conversation, self.space, [blank.key])).get(blank.key, blank)
        query = where.unnamed_conversations(
            blank.audience, blank.source, verbatim=blank.verbatim, begun_by=blank.first_at + IDLE
        )
        for latest in await self.db.find(Conversation, self.space, query, sort=[("last_at", -1)], limit=1):
            # A transcript that is sent again continues its conversation, however long that was idle.
            if blank.first_at <= latest.last_at + IDLE or any(
                known and known.is_one_of(wordings)
                for wordings, known in zip(self._wordings(turns), await self._known(latest, turns), strict=True)
            ):
                return latest
        return blank

    def _wordings(self, turns: list[Message]) -> list[set[str]]:
        """For each turn, the digests under which it may be stored."""
        wordings = [{*turn.digests} for turn in turns]
        for guise in self.drafts.guises:
            wordings[0].update(digested(self.space, replace(turns[0], text=guise)).digests)
        return wordings

    async def _known(self, conversation: Conversation, turns: list[Message]) -> list[Known | None]:
        """For each turn, the stored one that it is: by its id, or else by its place in a transcript."""
        ids = [turn.origin.message_id for turn in turns]
        by_id = await self._by_id(conversation, ids) if conversation.length and any(ids) else {}
        by_place = await self._by_place(conversation, turns) if conversation.length and not all(ids) else []
        return [by_id.get(id) if id else placed for id, placed in zip_longest(ids, by_place)]

    async def _by_id(self, conversation: Conversation, ids: list[str]) -> dict[str, Known]:
        keys = (self.space.digest(conversation.key, id) for id in ids if id)
        return {known.message_id: known for known in await self._stored(where.keyed(self.space, keys))}

    async def _by_place(self, conversation: Conversation, turns: list[Message]) -> list[Known]:
        """The stored turns that the request opens with."""
        dated_later = turns[0].said_at != turns[0].received_at and turns[0].said_at > conversation.last_at + IDLE
        # One exchange that is dated later was said again. A longer one is a transcript with fresh timestamps.
        if len(turns) < 2 or (len(turns) == 2 and dated_later):
            return []
        reach = len(turns) + REGENERATIONS
        ends = filter(None, (range(reach), range(max(conversation.length - reach, reach), conversation.length)))
        stored = [known for end in ends for known in await self._stored(where.turns(conversation.key, end))]
        return already_stored(self._wordings(turns), {known.number: known for known in stored}, conversation.length)

    async def _stored(self, query: Query) -> list[Known]:
        fields = "number", "role", "digests", "origin.message_id", "message_id"
        return [
            Known(found.get("origin", found)["message_id"], found["number"], found["digests"], found.get("role"))
            for kind in (Message, Tombstone)
            for found in await self.db.parts(kind, self.space, query, *fields)
        ]

    def _sort_out(
        self, turns: list[Message], conversation: Conversation, known: list[Known | None]
    ) -> tuple[dict[str, str], list[Message]]:
        ids: dict[str, str] = {}
        new: dict[str, Message] = {}
        for turn, wordings, stored in zip(turns, self._wordings(turns), known, strict=True):
            message_id = stored.message_id if stored else turn.origin.message_id or new_key()
            key = self.space.digest(conversation.key, message_id)
            ids[key] = message_id
            if (before := stored or new.get(key)) is None:
                origin = replace(turn.origin, conversation_id=conversation.id, message_id=message_id)
                number = conversation.length + len(new)
                new[key] = replace(turn, key=key, origin=origin, conversation=conversation.key, number=number)
            elif wordings.isdisjoint(before.digests):
                raise Conflict(
                    f"messages: the id {message_id!r} was sent before with other content. PUT edits a message."
                )
        return ids, list(new.values())


def _extended(conversation: Conversation, new: list[Message]) -> Conversation:
    times = [conversation.first_at, conversation.last_at, *(message.said_at for message in new)]
    return replace(conversation, length=conversation.length + len(new), first_at=min(times), last_at=max(times))
