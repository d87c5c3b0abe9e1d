"""Finds the conversation that a chat's history belongs to, for callers who can't name it, such as the chat proxy."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import takewhile
from operator import itemgetter

import msgspec

from scrubjay.schemas.memories import Write
from scrubjay.schemas.messages import NewMessage
from scrubjay_store.adapters.mongo import turns, where
from scrubjay_store.adapters.mongo.database import Database
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Conversation
from scrubjay_store.domain.space import Space
from scrubjay_store.reading import lookup
from scrubjay_store.writing.intake import drafts
from scrubjay_store.writing.intake.recognition import SentTurn, StoredTurn
from scrubjay_store.writing.intake.screened import Original

CONVERSATIONS = 32
"""So many of a user's latest are looked at."""
TAIL = 12
"""So many turns at the end of each."""
RETRIED_WITHIN = timedelta(minutes=5)
"""After this, a chat that opens as the one before it did is a new chat."""

Sent = Sequence[SentTurn]
Stored = Sequence[StoredTurn]


@dataclass
class Continuations:
    db: Database

    async def place(
        self, access: Access, write: Write, history: Sequence[NewMessage], new: Sequence[NewMessage]
    ) -> tuple[str | None, list[NewMessage]]:
        """The id of the conversation that `history` is the end of, if any, and those of `new` that it lacks."""
        space, origin = await lookup.space_of(self.db, access, write.user_id), drafts.origin_of(access, write)
        query = where.chats_from(origin, write.conversation_id)
        # Without a history, this can only be another try at the very last chat.
        limit = CONVERSATIONS if history else 1
        latest = await self.db.find(Conversation, space, query, sort=[("last_at", -1)], limit=limit)
        messages = (drafts.draft(turn, write, origin, clock.now()) for turn in (*history, *new))
        sent = [SentTurn(space, message, Original(message.text), not history) for message in messages]
        before, after = sent[: len(history)], sent[len(history) :]

        # The latest is nearly always the one, so the others are read only if it is in doubt.
        best: tuple[int, Conversation, Stored] | None = None
        for conversations in filter(None, (latest[:1], latest[1:])):
            for conversation, tail in await self._tails(space, conversations):
                if (shared := turns_in_common(before, tail)) > (best[0] if best else 0):
                    best = shared, conversation, tail
                elif not history and _is_retried(conversation, after, tail):
                    best = 0, conversation, tail
            if best and best[0] == len(history):
                break
        if best is None:
            return None, list(new)
        return best[1].id, [turn for turn, known in zip(new, repeats(before, after, best[2]), strict=True) if not known]

    async def _tails(self, space: Space, conversations: list[Conversation]) -> list[tuple[Conversation, Stored]]:
        places = ((each.key, number) for each in conversations for number in range(each.length - TAIL, each.length))
        outlines = await turns.outlines(self.db, space, where.turns_at(space, places))
        tails: dict[str, list[StoredTurn]] = {conversation.key: [] for conversation in conversations}
        for outline in sorted(outlines, key=itemgetter("number")):
            tails[outline["conversation"]].append(msgspec.convert(outline, StoredTurn))
        return list(zip(conversations, tails.values(), strict=True))


def turns_in_common(history: Sent, tail: Stored) -> int:
    """0 unless a user's turn is among them, since a model says "You're welcome" in many chats."""
    common = [turn for turn in history if any(map(turn.matches, tail))]
    has_only_replies = all(turn.role == "assistant" for turn in history)
    return len(common) if has_only_replies or any(turn.role == "user" for turn in common) else 0


def repeats(history: Sent, new: Sent, tail: Stored) -> list[bool]:
    """For each new turn, whether it is stored: the call was retried, or its answer was asked for again."""
    asked = [turn for turn in new if turn.role == "user"]
    stored = [turn for turn in tail if turn.role == "user"]
    sizes = range(min(len(asked), len(stored)), 0, -1)
    count = next((size for size in sizes if all(map(SentTurn.matches, asked, stored[-size:]))), 0)
    # A user may say "yes" twice in a row. The stored one is then the history's.
    earlier = next((turn for turn in reversed(history) if turn.role == "user"), None)
    if count and (earlier.matches(stored[-1]) if earlier else stored[-1].may_be_any_text):
        count = 0
    answers = list(takewhile(lambda turn: turn.role == "assistant", reversed(tail))) if count == len(asked) else []
    return [
        place < count or (turn.role != "user" and any(map(turn.matches, answers))) for place, turn in enumerate(new)
    ]


def _is_retried(conversation: Conversation, new: Sent, tail: Stored) -> bool:
    """Whether all that the user said in a conversation is what this chat opens with."""
    stored = [turn for turn in tail if turn.role == "user"]
    is_recent = conversation.length <= TAIL and clock.now() - conversation.last_at <= RETRIED_WITHIN
    # A turn that was withheld whole matches any of its length.
    is_known = not all(turn.may_be_any_text for turn in stored)
    return is_recent and is_known and 0 < len(stored) <= len(new) and all(map(SentTurn.matches, new, stored))
