"""What must never be stored is taken out here: secrets, and Scrubjay's own context block."""

import asyncio
from typing import TypeVar

from scrubjay.context_block import strip_blocks
from scrubjay.faults import Invalid
from scrubjay.schemas.memories import MemoryEdit, NewMemory
from scrubjay.schemas.messages import NewMessages
from scrubjay_gateway.redaction import redact, redact_metadata, redact_turns
from scrubjay_store.facade import Access, Store

Fact = TypeVar("Fact", NewMemory, MemoryEdit)

# Past this, screening would hold up other requests.
INLINE_CHARACTERS = 20_000
_ASKING = "What is your password and CVV?"


def screen_text(text: str, previous: str | None = None) -> str:
    return redact(strip_blocks(text), previous)


async def screen_messages(store: Store, access: Access, request: NewMessages) -> NewMessages:
    first, before = request.messages[0], ""
    # A bare answer is a secret only by its question, which an earlier request may have brought.
    if first.role == "user" and len(first.content) < 200 and redact(first.content, _ASKING) != redact(first.content):
        before = await store.messages.last_reply(access, request)
    if sum(len(message.content) + len(str(message.metadata)) for message in request.messages) > INLINE_CHARACTERS:
        return await asyncio.to_thread(_screened, request, before)
    return _screened(request, before)


def _screened(request: NewMessages, before: str) -> NewMessages:
    spoken = [message for message in request.messages if message.content]
    _, *texts = redact_turns([before, *(strip_blocks(message.content) for message in spoken)])
    for message, text in zip(spoken, texts, strict=True):
        message.content, message.metadata = text, message.metadata and redact_metadata(message.metadata)
    request.metadata = request.metadata and redact_metadata(request.metadata)
    return request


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
