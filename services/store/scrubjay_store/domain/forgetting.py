"""What a request to forget everything covers."""

from collections.abc import Iterable

from scrubjay_store.domain.fold import ValidityPeriod
from scrubjay_store.domain.policy import EVERYONE, Forgetting
from scrubjay_store.domain.records import Message, Statement, Verdict
from scrubjay_store.domain.space import Space


def voice_of(space: Space, speaker: str | None) -> str:
    """A turn without a name, or under the user's id, speaks for the whole space."""
    is_the_user = speaker is None or speaker.casefold() == space.user_id.casefold()
    return EVERYONE if is_the_user else space.digest("voice", str(speaker).casefold())


def is_plain_request_to_forget(message: Message) -> bool:
    """The extractor knows more ways to ask for one fact to be forgotten than are noticed when a message arrives."""
    return message.asks_to_forget and not message.requests and not message.origin.imported


def covering(space: Space, said: Message | Statement) -> Forgetting | None:
    place, audience = said.place if isinstance(said, Statement) else 0, said.origin.audience
    for request in reversed(space.forgettings):
        if (
            request.follows(said.said_at, said.received_at, said.number, place)
            and (request.voice == EVERYONE or request.voice == voice_of(space, said.origin.speaker))
            and (request.owners is None or audience.owner in (None, *request.owners))
        ):
            return request
    return None


def adding(earlier: Iterable[Forgetting], request: Forgetting) -> tuple[Forgetting, ...]:
    """Of those with the same reach, the latest covers all that the others do."""
    ordered = sorted([*earlier, request], key=lambda one: (one.known_at, one.received_at, one.number))
    return tuple({(one.voice, one.owners): one for one in ordered}.values())


def mark_forgotten(space: Space, periods: Iterable[ValidityPeriod]) -> None:
    """A claim that was said again since the request stands."""
    for period in periods if space.forgettings else ():
        last = next((said for said in reversed(period.statements) if not said.inferred), period.first)
        if request := covering(space, last):
            period.forgotten_by.append(_as_verdict(request, last))


def _as_verdict(request: Forgetting, on: Statement) -> Verdict:
    return Verdict(
        key=request.message,
        kind="forgets",
        by="rule",
        statement="",
        message=request.message,
        conversation_id=request.conversation_id,
        message_id=request.message_id,
        span=request.span,
        said_at=max(request.said_at, on.said_at),
        received_at=request.received_at,
        number=request.number,
        place=request.span[1],
        slot=on.slot,
        value=on.value,
        slots=(on.slot,),
    )
