"""Makes a message's statements from what the extractor found in it."""

import dataclasses
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import pairwise

from msgspec.structs import replace

from scrubjay.candidates import SELF, Candidate, Extraction, Position
from scrubjay.english.reach import is_for_all_projects
from scrubjay_store.domain import lifetimes, retractions
from scrubjay_store.domain.erased_words import sentence_spans
from scrubjay_store.domain.markers import fingerprints
from scrubjay_store.domain.records import Content, Embedding, Given, Message, Statement, overlap
from scrubjay_store.domain.slots import slotted
from scrubjay_store.domain.space import Space

FIRM, HEDGED = 0.9, 0.5
_BINDING_TAGS = ("profile", "command", "todo")


@dataclass(frozen=True)
class Rewrite:
    """A memory as a caller wants it: its words, read and embedded, and where it is filed."""

    candidate: Candidate
    embedding: Embedding
    key: str | None
    project: str | None


def statements_of(space: Space, message: Message, extraction: Extraction, reader: int) -> list[Statement]:
    """In the order of saying, and without vectors. Each one's key follows from its message and span."""
    message = replace(message, origin=replace(message.origin, speaker=message.origin.speaker or extraction.speaker))
    found = sorted(_Maker(space, message, reader).statements(extraction), key=lambda statement: statement.place)
    sharing: Counter[tuple[str, tuple[int, int]]] = Counter()
    keyed = []
    for rank, statement in enumerate(found):
        sharing[known_by := (statement.kind, statement.span)] += 1
        keyed.append(replace(statement, key=space.digest(message.key, known_by, sharing[known_by]), rank=rank))
    return keyed


def reworded(space: Space, statement: Statement, rewrite: Rewrite, now: datetime) -> Statement:
    """The same statement, with a fact that a caller wrote in place of its own."""
    assert statement.content is not None
    candidate, content = rewrite.candidate, replace(statement.content, key=rewrite.key)
    todo = "todo" in content.tags
    lapse = lifetimes.lapse(candidate, statement.said_at, timedelta(), todo=todo)
    if _lapses_by_its_words(statement, content):
        content = replace(content, expires_at=lapse)
    earlier = tuple(sorted(fingerprints(space, statement)))
    edited = replace(
        statement,
        content=content,
        embedding=rewrite.embedding,
        origin=replace(statement.origin, project=rewrite.project),
        firsthand=content.key is not None or (statement.firsthand and statement.content.key is None),
        edited_at=now,
        fingerprints=earlier,
        role=None,
        by_own_name=False,
    )
    return _claiming(space, edited, as_one_statement(candidate) if candidate.parts else candidate)


def _lapses_by_its_words(statement: Statement, content: Content) -> bool:
    """An expiry that the caller or the run set stays when the words change."""
    if "todo" in content.tags:
        return content.expires_at == lifetimes.todo_lapse(content.event_date, statement.said_at)
    return content.expires_at is None or content.lasts in ("passing", "planned")


def _claiming(space: Space, statement: Statement, candidate: Candidate) -> Statement:
    assert statement.content is not None
    content = replace(
        statement.content,
        fact=candidate.fact,
        claim=candidate.claim,
        slot=candidate.position.slot,
        event_date=candidate.event_date,
        lasts=candidate.lasts,
        keywords=candidate.keywords,
        mentions=candidate.mentions,
        relations=candidate.relations,
    )
    if content.key:
        value, negated, doubtful = " ".join(candidate.fact.split()), False, False
    else:
        value, negated, doubtful = candidate.position.value, candidate.claim.negated, candidate.hedged
    claimed = replace(
        statement,
        content=content,
        value=space.digest(value) if value else "",
        negated=negated,
        doubtful=doubtful,
        compound=bool(candidate.parts),
        retractions=retractions.brought_by(as_one_statement(candidate) if content.key else candidate, space.digest),
    )
    return slotted(space, claimed)


def as_one_statement(candidate: Candidate) -> Candidate:
    """For a fact that is not in the slots of its claims, and so has to end what those held by name."""
    ends = list(candidate.ends)
    for part in candidate.parts or (candidate,):
        ends += part.ends if candidate.parts else ()
        if part.claim.negated:
            ends.append(part.position)
        elif part.position.value and not part.hedged:
            ends.append(Position(part.position.slot))
    return dataclasses.replace(candidate, ends=tuple(ends))


@dataclass(frozen=True)
class _Maker:
    space: Space
    message: Message
    reader: int

    def statements(self, extraction: Extraction) -> Iterator[Statement]:
        for candidate in extraction.candidates:
            # A key stands for all of the fact, so its claims can't end one by one.
            if candidate.parts and not self._given.key:
                yield replace(self._says(candidate), role="whole", place=0)
                yield from (replace(self._says(part), role="part") for part in candidate.parts)
            else:
                yield self._says(candidate)
        for request in extraction.retractions:
            yield replace(self._at(request.span), retractions=retractions.asked_by(request, self.space.digest))
        for remark in extraction.remarks:
            yield replace(self._at(remark.span), remark=remark.text)

    @property
    def _given(self) -> Given:
        return self.message.given or Given()

    def _at(self, span: tuple[int, int]) -> Statement:
        message = self.message
        return Statement(
            key="",
            kind="remark",
            reader=self.reader,
            message=message.key,
            span=span,
            place=span[0],
            origin=message.origin,
            said_at=message.said_at,
            received_at=message.received_at,
            number=message.number,
        )

    def _says(self, candidate: Candidate) -> Statement:
        origin, content = self.message.origin, self._content(candidate)
        if self._holds_in_all_projects(candidate):
            origin = replace(origin, project=None)
        said = replace(self._at(candidate.span), kind="says", content=content, origin=origin)
        statement = _claiming(self.space, said, candidate)
        of_the_speaker = candidate.claim.subject.casefold() == (origin.speaker or SELF).casefold()
        return replace(
            statement,
            doubtful=statement.doubtful or (origin.imported and "command" in content.tags),
            firsthand=content.key is not None or (of_the_speaker and not origin.verbatim),
        )

    def _holds_in_all_projects(self, candidate: Candidate) -> bool:
        """A rule or a taste whose sentence says so. A posted fact stays where its caller filed it."""
        message = self.message
        if not message.origin.project or message.origin.verbatim or candidate.tags[-1] not in ("command", "preference"):
            return False
        return any(overlap(span, candidate.span) for span in self._sentences_for_all_projects)

    @cached_property
    def _sentences_for_all_projects(self) -> list[tuple[int, int]]:
        text = self.message.text
        pairs = pairwise([*sentence_spans(text), (0, 0)])
        return [one for one, following in pairs if is_for_all_projects(text[slice(*one)], text[slice(*following)])]

    def _content(self, candidate: Candidate) -> Content:
        given, tags = self._given, candidate.tags
        if given.tags is not None:
            # An allergy tagged "health" must still reach every prompt.
            tags = tuple(dict.fromkeys((*given.tags, *(tag for tag in tags if tag in _BINDING_TAGS))))
        confidence = HEDGED if candidate.hedged else FIRM
        return Content(
            fact=candidate.fact,
            claim=candidate.claim,
            key=given.key,
            tags=tags,
            importance=candidate.importance_score if given.importance is None else given.importance,
            confidence=confidence if given.confidence is None else given.confidence,
            expires_at=lifetimes.expiry(candidate, self.message, todo="todo" in tags),
            metadata=self.message.metadata,
        )
