"""Makes verdicts, and cites the words behind an ending."""

from collections.abc import Iterable

from msgspec.structs import asdict

from scrubjay.schemas.common import Decider
from scrubjay_store.domain.fold import ValidityPeriod
from scrubjay_store.domain.records import Citation, ClaimId, Ending, Statement, Verdict, VerdictKind
from scrubjay_store.domain.space import Space


def verdict(
    space: Space, later: Statement, kind: VerdictKind, claim: ClaimId, by: Decider = "rule", version: int = 0
) -> Verdict:
    slot, value, negated = claim
    return Verdict(
        key=space.digest(later.key, kind, claim, by),
        kind=kind,
        by=by,
        version=version or later.reader,
        statement=later.key,
        message=later.message,
        conversation_id=later.origin.conversation_id,
        message_id=later.origin.message_id,
        span=later.span,
        said_at=later.said_at,
        received_at=later.received_at,
        number=later.number,
        place=later.place,
        slot=slot,
        value=value,
        negated=negated,
        slots=(slot, later.slot) if kind == "repeats" else (slot,),
    )


def lasting_endings(space: Space, periods: Iterable[ValidityPeriod], erased: Iterable[Statement]) -> list[Verdict]:
    """What these statements replaced in their slots, as verdicts, since a marker no longer says who spoke."""
    keys = {statement.key for statement in erased}
    return [
        verdict(space, ender, "ends", claim.claim, ending(ender).by)
        for period in periods
        if isinstance(ender := period.ended_by, Statement) and ender.key in keys
        for claim in period.claims_in(ender.slot)
    ]


def citation(of: Statement | Verdict) -> Citation:
    named = of if isinstance(of, Verdict) else of.origin
    return Citation(
        statement=of.statement if isinstance(of, Verdict) else of.key,
        message=of.message,
        conversation_id=named.conversation_id,
        message_id=named.message_id,
        span=of.span,
    )


def ending(of: Statement | Verdict) -> Ending:
    if isinstance(of, Verdict):
        by = of.by
    else:
        by = "key" if of.content and of.content.key else "caller" if of.edited_at else "rule"
    return Ending(**asdict(citation(of)), by=by)
