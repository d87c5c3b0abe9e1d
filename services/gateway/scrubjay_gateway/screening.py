"""What must never be stored is taken out here: secrets, a model's reasoning, and Scrubjay's own context block."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from typing import TypeVar
from weakref import WeakValueDictionary

from scrubjay.context_block import strip_blocks
from scrubjay.english.language import is_foreign
from scrubjay.faults import Invalid
from scrubjay.schemas.memories import MemoryEdit, NewMemory
from scrubjay.schemas.messages import Accepted, NewMessages
from scrubjay_gateway import redaction
from scrubjay_gateway.redaction import other_wordings, redact, redact_metadata, redact_turns
from scrubjay_gateway.redaction.recent import recent_secrets
from scrubjay_gateway.redaction.repeats import KnownSecrets
from scrubjay_store.facade import Access, Clues, Original, Screened, Store

T = TypeVar("T")
Fact = TypeVar("Fact", NewMemory, MemoryEdit)

# Even the hardest text of this length takes only milliseconds.
INLINE_CHARACTERS = 1_000

_turns_at_a_thread: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()


async def _off_the_loop(access: Access, user_id: str | None, characters: int, work: Callable[[], T]) -> T:
    """One user gets one thread at a time, since each busy thread takes its share of the interpreter from the loop."""
    if characters <= INLINE_CHARACTERS:
        return work()
    async with _turns_at_a_thread.setdefault((access.tenant, user_id or access.key.user_id), asyncio.Lock()):
        return await asyncio.to_thread(work)


async def screen_exchange(access: Access, previous: str | None, text: str) -> tuple[str | None, str]:
    texts = [previous or "", text]
    work = partial(redact_turns, [strip_blocks(turn) for turn in texts])
    before, screened = await _off_the_loop(access, None, sum(map(len, texts)), work)
    return previous and before, screened


async def screen_edit(access: Access, user_id: str, text: str, previous: str, clues: Clues) -> str:
    def work() -> str:
        return _redact_repeats([redact(strip_blocks(text), previous)], clues)[0]

    return await _off_the_loop(access, user_id, len(text) + len(previous), work)


async def add_screened(
    store: Store,
    access: Access,
    request: NewMessages,
    idempotency_key: str | None,
    earlier: Sequence[str] = (),
    *,
    never_store: Sequence[str] = (),
) -> Accepted:
    """`earlier` are the turns before these, if the caller knows them. They only help to find secrets."""
    size = sum(len(turn.content) + len(str(turn.metadata or "")) for turn in request.messages)
    size += len(str(request.metadata or ""))

    async def run(work: Callable[[], T], extra: int = 0) -> T:
        return await _off_the_loop(access, request.user_id, size + extra, work)

    async def redact_repeats(texts: list[str], clues: Clues) -> list[str]:
        return await run(partial(_redact_repeats, texts, clues))

    # An answer or an echo is a secret only by the turn before it, which an earlier request may have brought.
    role = await run(partial(_role_that_needs_turn_before, request))
    before = await store.messages.turn_before(access, request, role) if role and not earlier else None
    earlier = earlier if before is None else [before]
    # Only a caller who may write for this user may teach the gateway their secrets.
    access.to_write(request.user_id)
    owner = {"agent": access.agent(request.agent_id), "run": request.run_id}.get(request.scope)
    sent = [turn.content for turn in request.messages]
    with recent_secrets((access.tenant, request.user_id, request.scope, owner), sent) as known:
        originals = await run(partial(_screen, request, earlier, known), sum(map(len, earlier)))
    began = datetime.now(UTC).replace(microsecond=0)
    accepted = await store.intake.messages(
        access, request, idempotency_key, Screened(originals, redact_repeats, never_store)
    )
    if accepted.requests:
        await store.erasure_log.copy_home(began)
    accepted.skipped, accepted.warnings = request.skipped(), request.warnings()
    if request.extract and not store.multilingual:
        accepted.warnings += await run(partial(_language_warnings, request))
    return accepted


def _language_warnings(request: NewMessages) -> list[str]:
    foreign = (n for n, turn in enumerate(request.messages) if turn.role == "user" and is_foreign(turn.content))
    return [
        f"messages.{number} is not in English, so it is searchable but leaves no memory: set SCRUBJAY_MULTILINGUAL=true"
        for number in islice(foreign, 1)
    ]


def _role_that_needs_turn_before(request: NewMessages) -> str | None:
    first = next((turn for turn in request.messages if strip_blocks(turn.content).strip()), None)
    return (
        first.role if first and other_wordings.depends_on_turn_before(first.role, strip_blocks(first.content)) else None
    )


def _screen(request: NewMessages, earlier: Sequence[str], known: KnownSecrets) -> list[Original]:
    """Redacts the request in place. `earlier` may be empty if the first turn reads the same after any other."""
    texts = [strip_blocks(turn.content) for turn in request.messages]
    redacted = redact_turns([*earlier, *filter(None, texts)], known)[len(earlier) :]
    remaining, originals = iter(redacted), []
    redacted = [text and next(remaining) for text in texts]
    as_in_0_1 = other_wordings.as_stored_by_version_0_1([turn.content for turn in request.messages], redacted)
    for turn, text, content, earlier_forms in zip(request.messages, texts, redacted, as_in_0_1, strict=True):
        turn.content = content
        turn.metadata = turn.metadata and redact_metadata(turn.metadata)
        others: tuple[str, ...] = (other_wordings.without_lookalikes(turn.content), *earlier_forms)
        if earlier and text.strip():
            others, earlier = (*others, *other_wordings.with_any_turn_before(turn.role, text)), ()
        originals.append(Original(text, others))
    request.metadata = request.metadata and redact_metadata(request.metadata)
    return originals


def _redact_repeats(texts: list[str], clues: Clues) -> list[str]:
    return redaction.redact_repeats(texts, clues.secrets, clues.lengths.passwords, clues.lengths.numbers)


async def screen_fact(access: Access, request: Fact) -> Fact:
    """A fact is taken as written or not at all."""
    user_id = request.user_id if isinstance(request, NewMemory) else None
    size = len(str((request.fact, request.tags, request.metadata)))
    # A batch of many short facts must let other requests in between them.
    await asyncio.sleep(0)
    return await _off_the_loop(access, user_id, size, partial(_screen_fact, request))


def _screen_fact(request: Fact) -> Fact:
    if request.fact is not None and strip_blocks(request.fact) != request.fact:
        raise Invalid("fact: holds Scrubjay's own context block or a model's reasoning, which is never stored")
    for field, texts in (("fact", [request.fact or ""]), ("tags", request.tags or [])):
        if any(redact(text) != text for text in texts):
            raise Invalid(
                f"{field}: holds a secret, such as a password, card or passport number, which is never stored"
            )
    if request.metadata:
        request.metadata = redact_metadata(request.metadata)
    return request
