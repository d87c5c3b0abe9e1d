"""A memory or message as one line of the context block."""

import re
import unicodedata
from collections.abc import Collection

from scrubjay.english.words import stems
from scrubjay_store.adapters.embedding.passages import pieces
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.index.user_index import local_day
from scrubjay_store.reading.finder import Finder

EXCERPT_CHARACTERS = 400

_NO_TAGS = str.maketrans("<＜﹤", "‹‹‹")
_NO_BRACKETS = str.maketrans("[]", "()")
_UNUSUAL = re.compile(r"[^ -~\u200c\u200d]")
_DOUBTS = {"conflicted": "disputed", "unverified": "unverified"}


def tokens(text: str) -> float:
    """On the high side for English prose, and about right for ids, dates and Chinese."""
    return len(text.encode()) / 3


def inert(text: str) -> str:
    """On one line, without a tag's opening bracket or invisible characters, so that it can't pose as structure."""
    line = " ".join(text.split()).translate(_NO_TAGS)
    return _UNUSUAL.sub(lambda found: "" if unicodedata.category(found[0]) in ("Cc", "Cf") else found[0], line)


def memory_line(finder: Finder, memory: Memory, *, with_id: bool) -> str:
    event = memory.content.event_date
    labels = [
        memory.valid_from.date().isoformat(),
        f"about {event}" if event else None,
        memory.origin.speaker,
        _space(finder),
        _DOUBTS.get(memory.standing),
        f"id {finder.cached.space.public(memory.key)}" if with_id else None,
    ]
    return _line(labels, memory.content.fact)


def message_line(finder: Finder, message: Message, terms: Collection[str]) -> str:
    speaker = message.origin.speaker if message.role == "user" else None
    labels = [local_day(message).isoformat(), speaker or message.role, _space(finder)]
    return _line([*labels, f"message {message.origin.message_id}"], _excerpt(message.text, set(terms)))


def _space(finder: Finder) -> str | None:
    user_id = finder.cached.space.user_id
    return None if user_id == finder.options.user_id else f"from {user_id}"


def _line(labels: list[str | None], text: str) -> str:
    label = inert(", ".join(filter(None, labels))).translate(_NO_BRACKETS)
    return f'- [{label}] "{inert(text)}"'


def _excerpt(text: str, terms: set[str]) -> str:
    """The piece with most of the query's terms."""
    parts = list(pieces(text, EXCERPT_CHARACTERS))
    best = max(range(len(parts)), key=lambda place: len(terms.intersection(stems(parts[place]))))
    return f"{'… ' if best else ''}{parts[best]}{' …' if best < len(parts) - 1 else ''}"
