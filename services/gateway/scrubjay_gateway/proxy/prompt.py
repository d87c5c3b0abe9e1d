"""A chat request's body. What the proxy adds nothing to stays the bytes that the caller sent."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

import msgspec
from msgspec import Raw

from scrubjay.context_block import strip_blocks
from scrubjay.faults import Invalid, TooLarge
from scrubjay.schemas.common import MAX_TEXT
from scrubjay.schemas.messages import ROLES, NewMessage
from scrubjay.schemas.recall import MAX_IN_PROMPT, Context
from scrubjay.schemas.shapes import MAX_PARTS, text_of

MAX_ITEMS = 20_000
MAX_COMMAS = 1_000_000
"""Decoding the twenty million values that fit in a body would take seconds and a gigabyte."""
LATEST = MAX_IN_PROMPT
"""So many items at the end of a chat are read. Those before them are only passed on."""
SYSTEM_ROLES = ("system", "developer")


class _Part(msgspec.Struct):
    """Of an image or a file, only the type is decoded."""

    type: str = ""
    text: str | None = None


class _Role(msgspec.Struct):
    role: str = ""


class Item(_Role):
    """One of a request's `messages`."""

    content: str | list[_Part] | None = None
    name: str | None = None

    @property
    def is_prompt(self) -> bool:
        return self.role == "user" and self.content is not None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return text_of([part.text for part in self.content[:MAX_PARTS] if part.type == "text" and part.text])
        return self.content or ""


def spoken(role: str, text: str, name: str | None = None) -> NewMessage | None:
    """The turn as it would be stored, if it has any speech."""
    text = strip_blocks(text[:MAX_TEXT])
    if role not in ROLES or not text.strip():
        return None
    speaker = name[:256] if role == "user" and name and name.isprintable() else None
    return NewMessage(role=role, content=text, name=speaker)


def _item(raw: Raw) -> Item:
    """What can't be read is the upstream's to accept or refuse. It is no speech, but may still end the history."""
    with suppress(ValueError):
        return msgspec.json.decode(raw, type=Item)
    with suppress(ValueError):
        return Item(msgspec.json.decode(raw, type=_Role).role)
    return Item()


def _turns(items: list[Item]) -> list[NewMessage]:
    return [turn for item in items if item.role in ROLES and (turn := spoken(item.role, item.text, item.name))]


@dataclass
class Prompt:
    body: bytes
    fields: dict[str, Raw]
    messages: list[Raw]

    @classmethod
    def of(cls, body: bytes) -> "Prompt":
        if body.count(b",") > MAX_COMMAS:
            raise TooLarge(f"The body has more than {MAX_COMMAS:,} commas.")
        try:
            fields = msgspec.json.decode(body, type=dict[str, Raw])
            messages = msgspec.json.decode(fields.get("messages", b"null"), type=list[Raw])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Invalid(f"The body must be a JSON object with a list of `messages`: {error}") from None
        if len(messages) > MAX_ITEMS:
            raise TooLarge(f"messages: there are more than {MAX_ITEMS:,}.")
        return cls(body, fields, messages)

    @property
    def user(self) -> str | int | None:
        try:
            user: str | int | None = msgspec.json.decode(self.fields.get("user", b"null"), type=str | int | None)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise Invalid("user: must be a string.") from None
        return user

    @cached_property
    def _latest(self) -> list[Item]:
        return list(map(_item, self.messages[-LATEST:]))

    @cached_property
    def _new_from(self) -> int:
        """Where the user's latest run of turns begins. After a tool's result there is none: it came with the call."""
        roles = [item.role for item in self._latest]
        if "assistant" in roles[-1:]:  # The start of an answer, for the model to go on with.
            roles.pop()
        return next((place + 1 for place in reversed(range(len(roles))) if roles[place] == "assistant"), 0)

    def history(self, count: int) -> list[NewMessage]:
        """The last turns that earlier calls brought or were answered with."""
        return _turns([item for item in self._latest[: self._new_from] if item.role in ROLES and item.text][-count:])

    @property
    def said_before(self) -> list[str]:
        """The user's turns that earlier calls brought."""
        return [item.text[:MAX_TEXT] for item in self._latest[: self._new_from] if item.role == "user"]

    def new_turns(self) -> list[NewMessage]:
        return _turns([item for item in self._latest[self._new_from :] if item.role == "user"])

    @property
    def question(self) -> str:
        """What the user said last."""
        texts = (strip_blocks(item.text[:MAX_TEXT]) for item in reversed(self._latest) if item.role == "user")
        return next(filter(str.strip, texts), "")

    @property
    def texts(self) -> list[str]:
        return [item.text[:MAX_TEXT] for item in self._latest if item.role in ROLES]

    def with_context(self, context: Context, *, inline: bool) -> bytes:
        """The stable part goes before the chat and the rest before the user's last turn, so the prefix stays cached."""
        if not context.text:
            return self.body
        messages: list[Any] = list(self.messages)
        system = list(
            takewhile(lambda item: item.role in SYSTEM_ROLES and item.content is not None, map(_item, self.messages))
        )
        opening, role = len(system), system[0].role if system else "system"
        from_end = next((n for n, item in enumerate(reversed(self._latest), 1) if item.is_prompt), None)
        if context.dynamic and from_end and inline:
            messages[-from_end] = _joined(messages[-from_end], before=context.dynamic)
        elif context.dynamic and from_end:
            messages.insert(-from_end, {"role": role, "content": context.dynamic})
        first = context.stable if from_end else context.text
        if first and opening and inline:
            messages[opening - 1] = _joined(messages[opening - 1], after=first)
        elif first:
            messages.insert(opening, {"role": role, "content": first})
        return msgspec.json.encode(self.fields | {"messages": messages})


def _joined(message: Raw, *, before: str = "", after: str = "") -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.json.decode(message, type=dict[str, Raw])
    content = msgspec.json.decode(fields.get("content", b"null"), type=str | list[Raw] | None) or ""
    if isinstance(content, str):
        return fields | {"content": "\n\n".join(filter(None, (before, content, after)))}
    opening, closing = ([{"type": "text", "text": text}] if text else [] for text in (before, after))
    return fields | {"content": [*opening, *content, *closing]}
