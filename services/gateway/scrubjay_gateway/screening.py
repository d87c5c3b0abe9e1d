"""What must never be stored is taken out here: secrets, and Scrubjay's own context block."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from scrubjay.context_block import strip_blocks
from scrubjay.faults import Invalid
from scrubjay.schemas.memories import MemoryEdit, NewMemory
from scrubjay.schemas.messages import Accepted, NewMessages
from scrubjay_gateway.redaction import guises_of, redact, redact_metadata, redact_turns
from scrubjay_store.facade import Access, Store

T = TypeVar("T")
Fact = TypeVar("Fact", NewMemory, MemoryEdit)

# Past this, screening would hold up other requests.
INLINE_CHARACTERS = 20_000


def screen_text(text: str, previous: str | None = None) -> str:
    return redact(strip_blocks(text), previous)


async def add_screened(store: Store, access: Access, request: NewMessages, idempotency_key: str | None) -> Accepted:
    first = next((message for message in request.messages if message.content.strip()), None)
    # An answer or an echo is a secret only by the turn before it, which an earlier request may have brought.
    guises = await _off_the_loop(request, lambda: guises_of(first.role, strip_blocks(first.content))) if first else ()
    before = await store.messages.turn_before(access, request, first.role) if first and guises else ""
    await _off_the_loop(request, lambda: _screen(request, before))
    accepted = await store.intake.messages(access, request, idempotency_key, guises)
    accepted.skipped, accepted.warnings = request.skipped(), request.warnings()
    return accepted


async def _off_the_loop(request: NewMessages, work: Callable[[], T]) -> T:
    size = sum(len(message.content) + len(str(message.metadata)) for message in request.messages)
    return await asyncio.to_thread(work) if size > INLINE_CHARACTERS else work()


def _screen(request: NewMessages, before: str) -> None:
    spoken = [message for message in request.messages if message.content]
    _, *texts = redact_turns([before, *(strip_blocks(message.content) for message in spoken)])
    for message, text in zip(spoken, texts, strict=True):
        message.content, message.metadata = text, message.metadata and redact_metadata(message.metadata)
    request.metadata = request.metadata and redact_metadata(request.metadata)


def screen_fact(request: Fact) -> Fact:
    """A fact is taken as written or not at all."""
    if request.fact is not None and strip_blocks(request.fact) != request.fact:
        raise Invalid("fact: holds Scrubjay's own context block, which is never stored")
    for field, texts in (("fact", [request.fact or ""]), ("tags", request.tags or [])):
        if any(redact(text) != text for text in texts):
            raise Invalid(f"{field}: holds a secret, such as a password, key or card number, which is never stored")
    if request.metadata:
        request.metadata = redact_metadata(request.metadata)
    return request
