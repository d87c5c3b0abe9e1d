"""Works out what a request adds to its conversation. What was sent before is recognised and left alone."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property, partial
from itertools import chain, islice, starmap, zip_longest

import msgspec
from msgspec.structs import replace

from scrubjay.english.games import is_playing_after
from scrubjay.faults import Conflict
from scrubjay.schemas.common import MAX_MESSAGES, ChatRequest
from scrubjay_store.adapters.mongo import turns, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.adapters.mongo.where import Query
from scrubjay_store.domain.records import IDLE, Conversation, Message, Receipt, Record, digested, tombstone
from scrubjay_store.domain.redactions import hidden_in, spans_between
from scrubjay_store.domain.space import Space, new_key
from scrubjay_store.domain.withholding import PAUSED
from scrubjay_store.writing.intake import receipts
from scrubjay_store.writing.intake.backlog import Backlog
from scrubjay_store.writing.intake.drafts import Drafts
from scrubjay_store.writing.intake.recognition import SentTurn, StoredTurn
from scrubjay_store.writing.intake.screened import Clues
from scrubjay_store.writing.intake.transcript import REGENERATIONS, already_stored, habit_shown
from scrubjay_store.writing.policy.withholder import Withholder

# Matching more turns than this may take long enough to hold up other requests.
INLINE_TURNS = 32
GAME_ABANDONED = timedelta(days=1)
"""Some backends keep one conversation for good, so a long pause ends a game too."""


@dataclass(frozen=True)
class Acceptance:
    space: Space
    conversation_id: str
    ids: dict[str, str]
    """Every turn's message id, by its key, in the request's order."""
    new: list[Message] = field(default_factory=list)
    withheld: dict[str, int] = field(default_factory=dict)
    requests: tuple[ChatRequest, ...] = ()


@dataclass(frozen=True)
class Plan:
    acceptance: Acceptance
    conversation: Conversation | None = None
    """To be saved, if the request adds to it."""
    added: Sequence[Record] = ()


def _following_games(conversation: Conversation, new: list[Message]) -> tuple[Conversation, list[Message]]:
    """Each message records whether it was said in a game, so it reads the same in any batch and at any later time."""
    playing, last_at, marked = conversation.in_game, conversation.last_at, []
    for message in new:
        playing = playing and message.said_at - last_at <= GAME_ABANDONED
        marked.append(replace(message, in_game=playing))
        last_at = max(last_at, message.said_at)
        if message.role == "user" and not conversation.verbatim:
            playing = is_playing_after(message.text, playing)
    return replace(conversation, in_game=playing), marked


def _is_left_out(message: Message) -> bool:
    return PAUSED in message.withheld and message.due is None


@dataclass
class Acceptor:
    """One attempt at one request, within a transaction. It writes nothing itself."""

    db: Database
    backlog: Backlog
    space: Space
    drafts: Drafts
    idempotency_key: str | None
    awaited: bool
    withholder: Withholder

    @cached_property
    def sent(self) -> list[SentTurn]:
        pairs = zip(self.drafts.messages, self.drafts.originals, strict=True)
        return [SentTurn(self.space, *pair, opens_request=place == 0) for place, pair in enumerate(pairs)]

    @cached_property
    def receipt_key(self) -> str | None:
        return receipts.receipt_key(self.space, self.drafts, self.idempotency_key) if self.idempotency_key else None

    @property
    def conversations_wanted(self) -> Query:
        """The one that the request names, or else the unnamed ones that were under way at its time."""
        if not self._blank.automatic:
            return where.keyed(self.space, [self._blank.key])
        return self._unnamed_and_begun | where.active_since(self._blank.first_at - IDLE)

    async def plan(self, receipt: Receipt | None, conversations: Sequence[Conversation]) -> Plan:
        """Two requests at once both write the conversation or the receipt, so MongoDB makes one of them retry."""
        if receipt:
            return Plan(await self._answer_again(receipt))
        space = self.space
        conversation = max(conversations, key=lambda found: found.last_at, default=None) or await self._idle_or_new()
        known = await self._known(conversation)
        places, fresh = self._assign_places(conversation, known)
        taken: list[Message] = []
        if fresh:
            conversation, taken = await self._redact_repeats(conversation, known, fresh)
            conversation, taken = await self.withholder.turns(
                self.db, conversation, taken, is_agents_key=self.drafts.is_agents_key
            )
            conversation, taken = _following_games(conversation, [digested(space, message) for message in taken])
        # A paused turn leaves only a tombstone, so that a later transcript doesn't bring it in.
        new = [message for message in taken if not _is_left_out(message)]
        new = new and await self.backlog.admit(space, new, awaited=self.awaited)
        added: list[Record] = [*new, *map(tombstone, filter(_is_left_out, taken))]
        withheld = dict(sum((Counter(message.withheld) for message in taken if message.withheld), Counter[str]()))
        requests = tuple(dict.fromkeys(request for message in taken for request in message.requests))
        if key := self.receipt_key:
            receipt = receipts.receipt_for(space, self.drafts, key, conversation, (at.number for at in places))
            added.append(replace(receipt, withheld=withheld, requests=requests))
        acceptance = Acceptance(
            space, conversation.id, {at.key: at.message_id for at in places}, new, withheld, requests
        )
        return Plan(acceptance, self._extended(conversation, known, taken) if taken else None, added)

    async def _answer_again(self, receipt: Receipt) -> Acceptance:
        numbers = list(islice(chain.from_iterable(starmap(range, receipt.runs)), MAX_MESSAGES + 1))
        query = where.turns_at(self.space, ((receipt.conversation, number) for number in numbers))
        by_number = {turn.number: turn for turn in await self._stored(query)} if numbers else {}
        stored = [by_number[number] for number in numbers if number in by_number]
        same_turns = len(stored) == len(self.sent) and all(map(SentTurn.matches, self.sent, stored))
        if not same_turns or not receipts.has_same_options(self.space, self.drafts, receipt):
            raise Conflict("This Idempotency-Key was used for another request.")
        ids = {turn.key: turn.message_id for turn in stored}
        return Acceptance(self.space, receipt.conversation_id, ids, [], receipt.withheld, receipt.requests)

    @cached_property
    def _blank(self) -> Conversation:
        origin, said_at = self.drafts.origin, self.drafts.messages[0].said_at
        conversation_id = self.drafts.conversation_id or new_key()
        return Conversation(
            key=self.space.digest(origin.audience, origin.verbatim, conversation_id),
            id=conversation_id,
            audience=origin.audience,
            source=origin.source,
            project=origin.project,
            automatic=self.drafts.conversation_id is None,
            verbatim=origin.verbatim,
            first_at=said_at,
            last_at=said_at,
        )

    @property
    def _unnamed_and_begun(self) -> Query:
        return where.unnamed_conversations_like(self._blank, begun_by=self._blank.first_at + IDLE)

    async def _idle_or_new(self) -> Conversation:
        """A transcript that is sent again continues its conversation, however long that was idle."""
        if self._blank.automatic:
            query, newest_first = self._unnamed_and_begun, [("last_at", -1)]
            for latest in await self.db.find(Conversation, self.space, query, sort=newest_first, limit=1):
                pairs = zip(self.sent, await self._known(latest), strict=True)
                if any(stored and turn.matches(stored) for turn, stored in pairs):
                    return latest
        return self._blank

    async def _known(self, conversation: Conversation) -> list[StoredTurn | None]:
        """For each turn, the stored one that it is: by its id, or else by its place in a transcript."""
        ids = [message.origin.message_id for message in self.drafts.messages]
        by_id = await self._by_id(conversation, ids) if conversation.length and any(ids) else {}
        by_place = await self._by_place(conversation) if conversation.length and not all(ids) else []
        return [by_id.get(id) if id else placed for id, placed in zip_longest(ids, by_place)]

    async def _by_id(self, conversation: Conversation, ids: list[str]) -> dict[str, StoredTurn]:
        keys = (self.space.digest(conversation.key, id) for id in ids if id)
        return {turn.message_id: turn for turn in await self._stored(where.keyed(self.space, keys))}

    async def _by_place(self, conversation: Conversation) -> list[StoredTurn]:
        """The stored turns that the request opens with."""
        sent, first = self.sent, self.drafts.messages[0]
        is_dated = first.said_at != first.received_at
        # One exchange with a later time is new. A longer request may be an old transcript with fresh timestamps.
        if len(sent) < 2 or (len(sent) == 2 and is_dated and first.said_at > conversation.last_at + IDLE):
            return []
        # A request with the time of the conversation's first turn starts from there, whatever the backend's habit.
        habit = (
            None if is_dated and first.said_at == conversation.first_at < conversation.last_at else conversation.habit
        )
        reach = len(sent) + REGENERATIONS
        ends = filter(None, (range(reach), range(max(conversation.length - reach, reach), conversation.length)))
        stored = {turn.number: turn for end in ends for turn in await self._stored(where.turns(conversation.key, end))}
        match = partial(already_stored, sent, stored, conversation.length, habit)
        return await asyncio.to_thread(match) if len(sent) > INLINE_TURNS else match()

    async def _stored(self, query: Query) -> list[StoredTurn]:
        return msgspec.convert(await turns.outlines(self.db, self.space, query), list[StoredTurn])

    def _assign_places(
        self, conversation: Conversation, known: list[StoredTurn | None]
    ) -> tuple[list[StoredTurn], list[SentTurn]]:
        """Where each turn is or will be stored, and the new ones with their places filled in."""
        places: list[StoredTurn] = []
        fresh: list[SentTurn] = []
        added: dict[str, StoredTurn] = {}
        for turn, stored in zip(self.sent, known, strict=True):
            message_id = turn.message.origin.message_id or new_key()
            if (place := stored or added.get(message_id)) is None:
                key, number = self.space.digest(conversation.key, message_id), conversation.length + len(fresh)
                origin = replace(turn.message.origin, conversation_id=conversation.id, message_id=message_id)
                message = replace(turn.message, key=key, origin=origin, conversation=conversation.key, number=number)
                fresh.append(SentTurn(self.space, message, turn.original, turn.opens_request))
                place = added[message_id] = StoredTurn(key, message_id, number, digested(self.space, message).digests)
            elif not turn.matches(place):
                raise Conflict(
                    f"messages: the id {message_id!r} was sent before with other content. PUT edits a message."
                )
            places.append(place)
        return places, fresh

    async def _redact_repeats(
        self, conversation: Conversation, known: list[StoredTurn | None], fresh: list[SentTurn]
    ) -> tuple[Conversation, list[Message]]:
        """The new messages without their secrets, and the conversation with the lengths of their secrets."""
        repeated = [(turn, stored) for turn, stored in zip(self.sent, known, strict=True) if stored]
        shown = frozenset(secret for turn, stored in repeated for secret in turn.secrets_shown_by(stored))
        # A conversation may have secrets whose lengths are not recorded. Turns that are sent again show them.
        lengths = conversation.secret_lengths.adding(chain(shown, *(turn.secrets for turn, _ in repeated)))
        texts = [turn.message.text for turn in fresh]
        if self.drafts.redact_repeats and (clues := Clues(lengths, shown)):
            texts = await self.drafts.redact_repeats(texts, clues)
        messages = []
        for turn, text in zip(fresh, texts, strict=True):
            spans = spans_between(turn.original.text, text)
            lengths = lengths.adding(hidden_in(turn.original.text, spans))
            messages.append(replace(turn.message, text=text, redactions=spans))
        return replace(conversation, secret_lengths=lengths), messages

    def _extended(self, conversation: Conversation, known: list[StoredTurn | None], new: list[Message]) -> Conversation:
        times = [conversation.first_at, conversation.last_at, *(message.said_at for message in new)]
        shown = habit_shown([stored for stored in known if stored]) if conversation.length else None
        return replace(
            conversation,
            length=conversation.length + len(new),
            habit=shown or conversation.habit,
            first_at=min(times),
            last_at=max(times),
        )
