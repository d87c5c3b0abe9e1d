"""What is kept about an erasure, so that neither a backup nor a late echo undoes it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

import msgspec

from scrubjay.schemas.policy import CATEGORIES
from scrubjay_store.domain import clock
from scrubjay_store.domain.policy import Category, Forgetting, Policy
from scrubjay_store.domain.records import Audience
from scrubjay_store.domain.space import Space, new_key, short_hash

ECHO_WINDOW = timedelta(minutes=15)
"""For this long after a memory's erasure, the assistant's replies may still have been written with it in mind."""


class LoggedErasure(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One entry of the erasure log. It holds no words, and no user's id."""

    id: str = msgspec.field(default_factory=new_key)
    at: datetime
    kind: Literal["user", "memory", "messages", "words", "key", "policy", "forgetting"]
    subject: str
    """The id of a revoked key, or else what `subject_of` or `subject_of_tenant` gives."""
    keys: tuple[str, ...] = ()
    """Of the memory's statements, or of the messages. For a policy, digests of its categories."""
    fingerprints: tuple[str, ...] = ()
    audience: Audience = Audience()
    """By these two a memory's claim is known, if a backup has its message unread."""
    text: str = ""
    """A digest of the text from which words were cut."""
    cuts: tuple[tuple[int, int], ...] = ()
    fields: tuple[str, ...] = ()
    """Digests of the fields of its metadata that were cleaned."""
    paused: bool = False
    forgetting: Forgetting | None = None

    def applies_to(self, space: Space) -> bool:
        """Importing an export is a decision to have all of it, whatever was erased before."""
        return space.imported_at is None or space.imported_at <= self.at


def subject_of(space: Space) -> str:
    """The same in every backup of a user. One who comes back after their erasure has a new secret, and so another."""
    return space.digest("erasures", space.id)


def subject_of_tenant(tenant: str) -> str:
    return f"tenant/{tenant}"


def policy_entry(policy: Policy, subject: str, secret: bytes = b"") -> LoggedErasure:
    """The whole policy, as it now stands. A user's has their `secret`."""
    digests = tuple(short_hash((category,), secret) for category in policy.never_store)
    return LoggedErasure(at=clock.now(), kind="policy", subject=subject, keys=digests, paused=policy.paused)


def as_last_logged(stored: Policy, entries: Sequence[LoggedErasure], secret: bytes = b"") -> tuple[Policy, int]:
    """Also returns how many categories are lost: the caller's own that are not `stored`, as the log has no words."""
    last = next((entry for entry in reversed(entries) if entry.kind == "policy"), None)
    if last is None:
        return stored, 0
    known = {
        short_hash((category,), secret): category for category in (*map(Category, CATEGORIES), *stored.never_store)
    }
    categories = tuple(known[digest] for digest in last.keys if digest in known)
    return Policy(never_store=categories, paused=last.paused), len(last.keys) - len(categories)


class AwaitedEcho(msgspec.Struct, frozen=True, kw_only=True):
    """The stems of a fact that was just erased, as keyed digests."""

    id: str = msgspec.field(default_factory=new_key)
    erased_at: datetime
    fact: tuple[str, ...]
    object: tuple[str, ...]
    audience: Audience
    conversation_ids: tuple[str, ...]
    """Where it was said."""
