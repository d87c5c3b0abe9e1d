"""Spells as memories: their wording, status and standing, with ids and callers' edits carried over."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from scrubjay.schemas.common import Standing
from scrubjay_store.domain import clock
from scrubjay_store.domain.fold import ValidityPeriod, said_order
from scrubjay_store.domain.records import Content, Edit, Memory, Source, Statement
from scrubjay_store.domain.space import short_hash

KEY_LENGTH = 12
BOOST = 0.1
CONFIRMATION = 0.05


def memories_of(
    periods: list[ValidityPeriod], known: list[Memory], stored: Mapping[str, Memory], now: datetime
) -> dict[ValidityPeriod, Memory]:
    """`known` are the slot's memories so far. A memory's version rises if it differs from what is `stored`."""
    live = [period for period in periods if not period.erased]
    forebears = _forebears(live, known)
    keys = {period: forebears[period][0].key if forebears[period] else _new_key(period, now) for period in live}
    holder = {statement.key: keys[period] for period in live for statement in period.statements}
    drafts = {period: _draft(period, keys[period], forebears[period], holder, now) for period in live}
    return {period: _versioned(_judged(period, drafts), stored.get(keys[period])) for period in live}


def _forebears(periods: list[ValidityPeriod], known: list[Memory]) -> dict[ValidityPeriod, list[Memory]]:
    """Each memory lives on in the latest period that has one of its statements. The last one edited gives its id."""
    period_of = {statement.key: place for place, period in enumerate(periods) for statement in period.statements}
    forebears: dict[ValidityPeriod, list[Memory]] = {period: [] for period in periods}
    for memory in sorted(known, key=lambda m: (-m.edits[-1].at.timestamp() if m.edits else 0, m.created_at, m.key)):
        if places := [period_of[source.statement] for source in memory.sources if source.statement in period_of]:
            forebears[periods[max(places)]].append(memory)
    return forebears


def _new_key(period: ValidityPeriod, now: datetime) -> str:
    """From its last statement, since the later half of a period that is cut in two keeps the key."""
    return short_hash((period.statements[-1].key, now))[:KEY_LENGTH]


def _draft(period: ValidityPeriod, key: str, forebears: list[Memory], holder: dict[str, str], now: datetime) -> Memory:
    wording = min(period.statements, key=lambda statement: (not statement.edited, statement.doubtful))
    edits = tuple(sorted((edit for memory in forebears for edit in memory.edits), key=lambda edit: edit.at))
    if not wording.edited:
        edits = _without_words(edits)
    boosts = [edit.at for edit in edits if "boost" in edit.changes]
    last, end = period.statements[-1], period.ended_by
    archived_at = _archived_at(period, edits)
    return Memory(
        key=key,
        slot=wording.slot,
        content=_edited(_content(period, wording), edits, last.known_at),
        origin=wording.origin,
        sources=tuple(map(_source, period.statements)),
        embedding=wording.embedding,
        status="archived" if archived_at else "superseded" if end else "active",
        standing="unverified" if period.doubtful else "confirmed" if _support(period) > 1 else "stated",
        valid_from=period.first.said_at,
        turn=(period.first.number, period.first.place),
        valid_to=min(filter(None, (archived_at, end.said_at if end else None)), default=None),
        superseded_by=end.successor or holder.get(end.key) if end else None,
        reinforced_at=max([last.said_at, *boosts]),
        reinforcements=len(period.statements) - 1 + len(boosts),
        pinned=any("importance_score" in edit.changes for edit in edits),
        edits=edits,
        created_at=now,
        updated_at=now,
    )


def _without_words(edits: tuple[Edit, ...]) -> tuple[Edit, ...]:
    """Once the messages whose fact was rewritten are deleted, what they said must not live on in an edit."""
    others = (Edit(edit.at, {name: value for name, value in edit.changes.items() if name != "fact"}) for edit in edits)
    return tuple(edit for edit in others if edit.changes)


def _source(statement: Statement) -> Source:
    return Source(
        statement=statement.key,
        message=statement.message,
        conversation_id=statement.origin.conversation_id,
        message_id=statement.origin.message_id,
        span=statement.span,
        edited=statement.edited,
    )


def _support(period: ValidityPeriod) -> int:
    """In how many conversations, or by how many people, it was firmly said."""
    return len({(s.origin.conversation_id, s.origin.speaker) for s in period.statements if not s.doubtful})


def _content(period: ValidityPeriod, wording: Statement) -> Content:
    said = [statement.content for statement in period.statements if statement.content]
    expiries = [content.expires_at for content in said]
    confidence = max(content.confidence for content in said) + CONFIRMATION * max(_support(period) - 1, 0)
    assert wording.content is not None
    return replace(
        wording.content,
        tags=tuple(dict.fromkeys(tag for content in said for tag in content.tags)),
        importance=max(content.importance for content in said),
        confidence=round(min(confidence, 1.0), 4),
        expires_at=None if None in expiries else max(filter(None, expiries)),
        metadata={name: value for content in said for name, value in content.metadata.items()},
    )


def _edited(content: Content, edits: tuple[Edit, ...], last_said: datetime) -> Content:
    fields: dict[str, Any] = {}
    for edit in edits:
        for name, value in edit.changes.items():
            match name:
                case "importance_score":
                    fields["importance"] = float(value)
                case "boost":
                    fields["importance"] = round(min(fields.get("importance", content.importance) + BOOST, 1.0), 4)
                case "tags":
                    fields["tags"] = tuple(value)
                case "metadata":
                    fields["metadata"] = value
                case "expires_at":
                    expiry = clock.stored(datetime.fromisoformat(value)) if value else None
                    said_again_since = expiry is not None and last_said > max(expiry, edit.at)
                    fields["expires_at"] = content.expires_at if said_again_since else expiry
    return replace(content, **fields)


def _archived_at(period: ValidityPeriod, edits: tuple[Edit, ...]) -> datetime | None:
    """The last word counts: a request to forget, a caller's edit, or saying it again."""
    last = max([period.statements[-1], *period.forgotten_by], key=said_order)
    edit = next((edit for edit in reversed(edits) if "status" in edit.changes), None)
    if edit and edit.at >= last.known_at:
        return edit.at if edit.changes["status"] == "archived" else None
    return last.said_at if last.kind == "forgets" else None


def _judged(period: ValidityPeriod, drafts: dict[ValidityPeriod, Memory]) -> Memory:
    """Of active memories in dispute, the better supported, or else the newer, is `conflicted`."""
    memory = drafts[period]
    rivals = [rival for rival in period.disputed_by if rival in drafts and drafts[rival].status == "active"]
    if memory.status != "active" or not rivals:
        return memory
    best = max([period, *rivals], key=lambda side: (_support(side), said_order(side.statements[-1])))
    standing: Standing = "conflicted" if best is period else "unverified"
    return replace(memory, standing=standing, conflicts_with=tuple(drafts[rival].key for rival in rivals))


def _versioned(memory: Memory, before: Memory | None) -> Memory:
    if before is None:
        return memory
    same = replace(memory, version=before.version, created_at=before.created_at, updated_at=before.updated_at)
    # Callers see no vectors, so a new one makes no new version.
    unchanged = replace(same, embedding=before.embedding) == before
    return same if unchanged else replace(same, version=before.version + 1, updated_at=memory.updated_at)
