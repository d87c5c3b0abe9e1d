"""A request as messages, before they have a place in a conversation."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec.structs import replace

from scrubjay.faults import Invalid
from scrubjay.schemas.memories import NewMemory, Write
from scrubjay.schemas.messages import ROLES, NewMessage, NewMessages
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Audience, Given, Message, Origin, Task
from scrubjay_store.writing.intake.screened import Original, RedactRepeats, Screened


@dataclass(frozen=True)
class Drafts:
    user_id: str
    conversation_id: str | None
    origin: Origin
    """What all of them share."""
    messages: list[Message]
    """Their `origin.message_id` is empty where the caller gave none."""
    originals: list[Original]
    """One for each of `messages`."""
    fingerprint: str
    """For telling a retry from another use of its idempotency key. It holds no turn's text, which may be secret."""
    redact_repeats: RedactRepeats | None = None
    is_agents_key: bool = False
    never_store: Sequence[str] = ()


def of_chat(access: Access, request: NewMessages, screened: Screened) -> Drafts:
    origin, now = origin_of(access, request, imported=request.imported), clock.now()
    turns = zip(request.messages, screened.originals, strict=True)
    spoken = [(turn, original) for turn, original in turns if turn.role in ROLES and turn.content.strip()]
    task: Task = "extract" if request.extract else "index"
    return Drafts(
        request.user_id,
        request.conversation_id,
        origin,
        [replace(draft(turn, request, origin, now), task=task) for turn, _ in spoken],
        [original for _, original in spoken],
        request.model_dump_json(exclude_defaults=True, exclude={"wait": True, "messages": {"__all__": {"content"}}}),
        screened.redact_repeats,
        access.key.agent_id is not None,
        screened.never_store,
    )


def of_fact(access: Access, request: NewMemory) -> Drafts:
    origin = replace(origin_of(access, request, imported=request.imported), verbatim=True)
    given = Given(
        importance=request.importance_score,
        confidence=request.confidence,
        tags=None if request.tags is None else tuple(request.tags),
        expires_at=request.expires_at and clock.stored(request.expires_at),
        key=request.key,
    )
    turn = NewMessage(role="user", content=request.fact, timestamp=request.timestamp)
    message = replace(draft(turn, request, origin, clock.now()), given=given)
    fingerprint = request.model_dump_json(exclude_defaults=True)
    return Drafts(request.user_id, request.conversation_id, origin, [message], [Original(message.text)], fingerprint)


def origin_of(access: Access, request: Write, *, imported: bool = False) -> Origin:
    access.to_write(request.user_id)
    agent_id = access.agent(request.agent_id)
    owner = {"user": None, "agent": agent_id, "run": request.run_id}[request.scope]
    if request.scope != "user" and owner is None:
        raise Invalid(f"scope: `{request.scope}` needs {request.scope}_id")
    return Origin(
        conversation_id=request.conversation_id or "",
        message_id="",
        audience=Audience(request.scope, owner),
        agent_id=agent_id,
        run_id=request.run_id,
        project=request.project,
        source=request.source,
        imported=imported,
    )


def draft(turn: NewMessage, request: Write, origin: Origin, now: datetime) -> Message:
    said_at = turn.timestamp or now
    return Message(
        key="",
        origin=replace(
            origin,
            message_id=turn.id or "",
            speaker=turn.name,
            recipients=tuple(turn.recipients),
            participants=tuple(turn.participants),
        ),
        role=ROLES[turn.role],
        text=turn.content,
        said_at=clock.stored(said_at),
        utc_offset=int((said_at.utcoffset() or timedelta()).total_seconds()),
        received_at=now,
        queued_at=now,
        number=0,
        intent=turn.intent,
        metadata=(request.metadata or {}) | (turn.metadata or {}),
    )
