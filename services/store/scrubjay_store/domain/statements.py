"""Candidates and retractions as statements: addressed to a slot, and placed in time."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal

from msgspec.structs import replace

from scrubjay.candidates import SELF, Candidate, Position
from scrubjay.english.words import stems
from scrubjay_store.domain.records import Audience, Content, Embedding, Given, Message, Statement
from scrubjay_store.domain.space import ID_LENGTH, Space

TODO_LIFE = timedelta(days=30)
RUN_LIFE = timedelta(days=7)
FIRM, HEDGED = 0.9, 0.5
_BINDING_TAGS = ("profile", "command", "todo")


def readdressed(space: Space, digest: str, audience: Audience) -> str:
    """A slot or topic is a digest of its words followed by one of its audience, so it can move without the words."""
    return digest[:ID_LENGTH] + space.digest(audience)[:12]


def value_digest(space: Space, position: Position) -> str:
    return space.digest(position.value) if position.value else ""


def _slot(space: Space, position: Position, audience: Audience) -> tuple[str, str]:
    return readdressed(space, space.digest(position.slot), audience), value_digest(space, position)


def _todo_expiry(due: date | None, said_at: datetime) -> datetime:
    return max(datetime.combine(due, time(), UTC) if due else said_at, said_at) + TODO_LIFE


def restated(space: Space, statement: Statement, candidate: Candidate, embedding: Embedding | None) -> Statement:
    """The same saying, now making the candidate's claim."""
    origin, claim = statement.origin, candidate.claim
    slot, value = _slot(space, candidate.position, origin.audience)
    topic = space.digest(claim.subject.casefold(), stems(claim.object), claim.negated, candidate.event_date, value)
    content = statement.content
    assert content is not None
    if content.expires_at == _todo_expiry(content.event_date, statement.said_at):
        content = replace(content, expires_at=_todo_expiry(candidate.event_date, statement.said_at))
    return replace(
        statement,
        slot=slot,
        value=value,
        topic=readdressed(space, topic, origin.audience),
        negated=claim.negated,
        doubtful=candidate.hedged,
        embedding=embedding,
        content=replace(
            content,
            fact=candidate.fact,
            claim=claim,
            slot=candidate.position.slot,
            event_date=candidate.event_date,
            keywords=candidate.keywords,
            mentions=candidate.mentions,
            relations=candidate.relations,
        ),
    )


@dataclass(frozen=True)
class Sayings:
    """Makes one message's statements. Their keys follow from what they say, so a replay makes the same ones."""

    space: Space
    message: Message

    def says(self, candidate: Candidate, embedding: Embedding | None) -> Statement:
        origin, claim = self.message.origin, candidate.claim
        blank = self._statement(
            "says", *_slot(self.space, candidate.position, origin.audience), candidate.span, claim.negated
        )
        content = self._content(candidate)
        statement = restated(self.space, replace(blank, content=content), candidate, embedding)
        return replace(
            statement,
            doubtful=candidate.hedged or (origin.imported and "command" in content.tags),
            firsthand=not origin.verbatim and claim.subject.casefold() == (origin.speaker or SELF).casefold(),
        )

    def endings(self, candidate: Candidate) -> list[Statement]:
        """What else a candidate ends. A negated ending ends a denial."""
        ended = [(position, False) for position in candidate.ends] + [(denied, True) for denied in candidate.refutes]
        return [
            self._statement("ends", *_slot(self.space, position, self.message.origin.audience), candidate.span, negated)
            for position, negated in ended
            if not candidate.hedged
        ]

    def retracts(self, position: Position, span: tuple[int, int], *, forget: bool) -> Statement:
        return self.retracts_at(*_slot(self.space, position, self.message.origin.audience), span, forget=forget)

    def retracts_at(self, slot: str, value: str, span: tuple[int, int], *, forget: bool) -> Statement:
        return self._statement("forgets" if forget else "ends", slot, value, span)

    def _statement(
        self,
        kind: Literal["says", "ends", "forgets"],
        slot: str,
        value: str,
        span: tuple[int, int],
        negated: bool = False,
    ) -> Statement:
        message = self.message
        return Statement(
            key=self.space.digest(message.key, kind, slot, value, negated),
            kind=kind,
            slot=slot,
            value=value,
            negated=negated,
            message=message.key,
            span=span,
            place=span[0],
            origin=message.origin,
            said_at=message.said_at,
            received_at=message.received_at,
            number=message.number,
        )

    def _content(self, candidate: Candidate) -> Content:
        given = self.message.given or Given()
        tags = candidate.tags
        if given.tags is not None:
            # An allergy tagged "health" must still reach every prompt.
            tags = tuple(dict.fromkeys((*given.tags, *(tag for tag in tags if tag in _BINDING_TAGS))))
        confidence = HEDGED if candidate.hedged else FIRM
        return Content(
            fact=candidate.fact,
            claim=candidate.claim,
            event_date=candidate.event_date,
            tags=tags,
            importance=candidate.importance_score if given.importance is None else given.importance,
            confidence=confidence if given.confidence is None else given.confidence,
            expires_at=given.expires_at or self._expiry(candidate, todo="todo" in tags),
            metadata=self.message.metadata,
        )

    def _expiry(self, candidate: Candidate, *, todo: bool) -> datetime | None:
        message = self.message
        if message.origin.audience.scope == "run":
            return message.received_at + RUN_LIFE
        return _todo_expiry(candidate.event_date, message.said_at) if todo else None


def as_the_users(space: Space, statement: Statement) -> Statement:
    """A run's statement, once it is distilled."""
    assert statement.content is not None
    by_the_run = statement.content.expires_at == statement.received_at + RUN_LIFE
    return replace(
        statement,
        slot=readdressed(space, statement.slot, Audience()),
        topic=readdressed(space, statement.topic, Audience()),
        origin=replace(statement.origin, audience=Audience()),
        content=replace(statement.content, expires_at=None) if by_the_run else statement.content,
    )


def marker(statement: Statement, erased_at: datetime) -> Statement:
    """What is left of an erased statement: its place in the slot's story, and no words."""
    origin = replace(statement.origin, recipients=(), participants=())
    return replace(statement, kind="erased", erased_at=erased_at, origin=origin, topic="", content=None, embedding=None)


def erasure_of(statement: Statement, slot: Iterable[Statement]) -> datetime | None:
    """When its claim was erased, if that was after it was said."""
    claim = statement.value, statement.negated
    erasures = (other.erased_at for other in slot if other.erased_at and (other.value, other.negated) == claim)
    return next((erased_at for erased_at in erasures if statement.known_at <= erased_at), None)
