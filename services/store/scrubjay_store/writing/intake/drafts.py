"""A request as messages, before they have a place in a conversation."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec.structs import replace

from scrubjay.faults import Invalid
from scrubjay.schemas.memories import NewMemory, Write
from scrubjay.schemas.messages import ROLES, NewMessage, NewMessages
from scrubjay_store.domain import clock
from scrubjay_store.domain.access import Access
from scrubjay_store.domain.records import Audience, Given, Message, Origin, Task


@dataclass(frozen=True)
class Drafts:
    user_id: str
    conversation_id: str | None
    origin: Origin
    """What all of them share."""
    messages: list[Message]
    """Their `origin.message_id` is empty where the caller gave none."""
    fingerprint: str
    """The request, for telling a retry from another use of its idempotency key."""
    guises: tuple[str, ...] = ()
    """How else the first message may have been stored, redacted by the turn that was before it then."""


def of_chat(access: Access, request: NewMessages, guises: tuple[str, ...]) -> Drafts:
    origin, now = _origin(access, request, imported=request.imported), clock.now()
    turns = [turn for turn in request.messages if turn.role in ROLES and turn.content.strip()]
    task: Task = "extract" if request.extract else "index"
    messages = [replace(_draft(turn, request, origin, now), task=task) for turn in turns]
    return Drafts(
        request.user_id, request.conversation_id, origin, messages, request.model_dump_json(exclude={"wait"}), guises
    )


def of_fact(access: Access, request: NewMemory) -> Drafts:
    origin = replace(_origin(access, request, imported=request.imported), verbatim=True)
    given = Given(
        importance=request.importance_score,
        confidence=request.confidence,
        tags=None if request.tags is None else tuple(request.tags),
        expires_at=request.expires_at and clock.stored(request.expires_at),
    )
    turn = NewMessage(role="user", content=request.fact, timestamp=request.timestamp)
    message = replace(_draft(turn, request, origin, clock.now()), given=given)
    return Drafts(request.user_id, request.conversation_id, origin, [message], request.model_dump_json())


def _origin(access: Access, request: Write, *, imported: bool) -> Origin:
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
        source=request.source,
        imported=imported,
    )


def _draft(turn: NewMessage, request: Write, origin: Origin, now: datetime) -> Message:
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
