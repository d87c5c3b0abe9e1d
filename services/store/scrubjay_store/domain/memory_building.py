"""Validity periods as memories: their wording, status and standing, with ids and callers' edits carried over."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from datetime import datetime

from msgspec.structs import asdict, replace

from scrubjay.schemas.common import Standing
from scrubjay_store.domain import verdicts
from scrubjay_store.domain.edits import edited, without_words
from scrubjay_store.domain.fold import ValidityPeriod, said_order
from scrubjay_store.domain.records import Content, Edit, Memory, Source, Statement, Verdict
from scrubjay_store.domain.space import short_hash

KEY_LENGTH = 12
CONFIRMATION = 0.05
LISTED_SOURCES = 100
"""A memory lists its first statement and its latest. Plain repeats between them are only counted."""


def memories_of(
    periods: list[ValidityPeriod], known: list[Memory], stored: Mapping[str, Memory], now: datetime
) -> dict[ValidityPeriod, Memory]:
    """`known` are the memories so far, each counting as unlisted only the statements that were left out of the fold.

    A memory's version rises if it differs from what is `stored`.
    """
    shown = [period for period in periods if period.is_memory]
    earlier = _earlier_memories(shown, known)
    wholes = {source.message: memory for memory in known if memory.origin.verbatim for source in memory.sources}
    enders = {period.ended_by.key for period in periods if period.ended_by}
    drafts = {}
    for period in shown:
        edits = [edit for memory in earlier[period] for edit in memory.edits]
        if not earlier[period] and period.first.role == "part" and (whole := wholes.get(period.first.message)):
            edits = list(whole.edits)
        listed = _listed(period, enders)
        not_loaded = sum(memory.unlisted_sources for memory in earlier[period])
        drafts[period] = _Draft(
            period,
            listed,
            len(period.statements) - len(listed) + not_loaded,
            tuple(sorted(edits, key=lambda edit: edit.at)),
        ).memory(earlier[period][0].key if earlier[period] else _new_key(period, now), now)
    return {period: _versioned(_in_dispute(period, drafts), stored.get(drafts[period].key)) for period in shown}


def _earlier_memories(periods: list[ValidityPeriod], known: list[Memory]) -> dict[ValidityPeriod, list[Memory]]:
    """Each memory lives on in the latest period that has one of its statements. The last one edited gives its id."""
    place_of = {statement.key: place for place, period in enumerate(periods) for statement in period.statements}
    earlier: dict[ValidityPeriod, list[Memory]] = {period: [] for period in periods}
    for memory in sorted(known, key=lambda m: (-m.edits[-1].at.timestamp() if m.edits else 0, m.created_at, m.key)):
        if places := [place_of[source.statement] for source in memory.sources if source.statement in place_of]:
            earlier[periods[max(places)]].append(memory)
    return earlier


def _new_key(period: ValidityPeriod, now: datetime) -> str:
    """From its last statement, since the later half of a period that is cut in two keeps the key."""
    return short_hash((period.statements[-1].key, now))[:KEY_LENGTH]


def _listed(period: ValidityPeriod, enders: Container[str]) -> list[Statement]:
    """All but old repeats without which the fold comes out the same, so that one more repeat needn't load them."""
    first, *others = period.statements
    old = others[: max(len(others) + 1 - LISTED_SOURCES, 0)]
    return [first, *(s for s in old if s.key in enders or not _adds_nothing(s, first)), *others[len(old) :]]


def _adds_nothing(repeat: Statement, first: Statement) -> bool:
    def manner(s: Statement) -> tuple[object, ...]:
        return s.claim, s.doubtful, s.origin.speaker, s.origin.agent_id, s.edited_at, s.overruled

    said, known = repeat.content, first.content
    assert said is not None and known is not None
    return (
        manner(repeat) == manner(first)
        and repeat.role is None
        and set(said.tags) <= set(known.tags)
        and said.importance <= known.importance
        and (said.expires_at is None) == (known.expires_at is None)
    )


@dataclass(frozen=True)
class _Draft:
    period: ValidityPeriod
    listed: list[Statement]
    unlisted: int
    edits: tuple[Edit, ...]

    def memory(self, key: str, now: datetime) -> Memory:
        period, last = self.period, self.listed[-1]
        wording = min(self.listed, key=lambda s: (s.edited_at is None, s.doubtful, s.inferred))
        edits = self.edits if wording.edited_at else without_words(self.edits)
        boosts = [edit.at for edit in edits if "boost" in edit.changes]
        content = edited(self._content(wording), edits, last.known_at)
        (archived_at, forgotten_by), end = self._archived(), period.ended_by
        ending = end or forgotten_by
        return Memory(
            key=key,
            slot=wording.slot,
            content=content,
            origin=wording.origin,
            sources=tuple(self._source(statement, wording, content) for statement in self.listed),
            unlisted_sources=self.unlisted,
            embedding=wording.embedding,
            status="archived" if archived_at else "superseded" if end else "active",
            standing="unverified" if period.doubtful else "confirmed" if _support(self.listed) > 1 else "stated",
            valid_from=period.first.said_at,
            turn=(period.first.number, period.first.place),
            valid_to=min(filter(None, (archived_at, end.said_at if end else None)), default=None),
            ended_by=verdicts.ending(ending) if ending else None,
            questioned_by=verdicts.citation(period.questioned_by) if period.questioned_by and not end else None,
            reinforced_at=max([last.said_at, *boosts]),
            reinforcements=len(self.listed) + self.unlisted - 1 + len(boosts),
            pinned=any("importance_score" in edit.changes for edit in edits),
            edits=edits,
            created_at=now,
            updated_at=now,
        )

    def _stated(self) -> list[Statement]:
        """What the language model infers again neither alters a memory nor brings it back from the archive."""
        return [statement for statement in self.listed if not statement.inferred]

    def _content(self, wording: Statement) -> Content:
        said = [statement.content for statement in self._stated() or self.listed if statement.content]
        lasting = [content for content in said if content.expires_at is None]
        longest = lasting[0] if lasting else max(said, key=lambda content: content.expires_at or wording.said_at)
        confidence = max(content.confidence for content in said) + CONFIRMATION * max(_support(self.listed) - 1, 0)
        assert wording.content is not None
        return replace(
            wording.content,
            tags=tuple(dict.fromkeys(tag for content in said for tag in content.tags)),
            importance=max(content.importance for content in said),
            confidence=round(min(confidence, 1.0), 4),
            lasts=longest.lasts,
            expires_at=longest.expires_at,
            metadata={name: value for content in said for name, value in content.metadata.items()},
        )

    def _source(self, statement: Statement, wording: Statement, shown: Content) -> Source:
        assert statement.content is not None
        replaced = any("metadata" in edit.changes and edit.at >= statement.received_at for edit in self.edits)
        said = {} if replaced else statement.content.metadata
        return Source(
            **asdict(verdicts.citation(statement)),
            edited=statement.edited_at is not None,
            source=None if statement.origin.source == wording.origin.source else statement.origin.source,
            metadata={name: value for name, value in said.items() if (name, value) not in shown.metadata.items()},
        )

    def _archived(self) -> tuple[datetime | None, Verdict | None]:
        """When, and by which request to forget. The last word counts: that, an edit, or saying it again."""
        said: list[Statement | Verdict] = [(self._stated() or self.listed[:1])[-1], *self.period.forgotten_by]
        last = max(said, key=said_order)
        edit = next((edit for edit in reversed(self.edits) if "status" in edit.changes), None)
        if edit and edit.at >= last.known_at:
            return edit.at if edit.changes["status"] == "archived" else None, None
        return (last.said_at, last) if isinstance(last, Verdict) else (None, None)


def _support(statements: list[Statement]) -> int:
    """In how many conversations, or by how many people, it was firmly said."""
    return len({(s.origin.conversation_id, s.origin.speaker) for s in statements if not s.doubtful})


def _in_dispute(period: ValidityPeriod, drafts: dict[ValidityPeriod, Memory]) -> Memory:
    """Of active memories in dispute, the better supported, or else the newer, is `conflicted`."""
    memory = drafts[period]
    rivals = [rival for rival in period.disputed_by if rival in drafts and drafts[rival].status == "active"]
    if memory.status != "active" or not rivals:
        return memory

    def weight(side: ValidityPeriod) -> tuple[int, object]:
        return _support(side.statements[1 - LISTED_SOURCES :]), said_order(side.statements[-1])

    standing: Standing = "conflicted" if max([period, *rivals], key=weight) is period else "unverified"
    return replace(memory, standing=standing, conflicts_with=tuple(drafts[rival].key for rival in rivals))


def _versioned(memory: Memory, before: Memory | None) -> Memory:
    if before is None:
        return memory
    same = replace(memory, version=before.version, created_at=before.created_at, updated_at=before.updated_at)
    # Callers see neither vectors nor slots, so a new one makes no new version.
    unseen = {"embedding": before.embedding, "slot": before.slot, "questioned_by": before.questioned_by}
    unchanged = replace(same, content=replace(same.content, slot=before.content.slot), **unseen) == before
    return same if unchanged else replace(same, version=before.version + 1, updated_at=memory.updated_at)
