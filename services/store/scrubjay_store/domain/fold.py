"""A slot's statements, read in the order in which they were said. The order of their arrival plays no part."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from scrubjay_store.domain.records import Statement


@dataclass(eq=False)
class ValidityPeriod:
    """An unbroken time during which one claim held. Unless it was erased, it is a memory."""

    statements: list[Statement] = field(default_factory=list)
    ended_by: Statement | None = None
    forgotten_by: list[Statement] = field(default_factory=list)
    disputed_by: list["ValidityPeriod"] = field(default_factory=list)
    doubtful: bool = True
    voices: set[tuple[str | None, str | None]] = field(default_factory=set)

    @property
    def first(self) -> Statement:
        return self.statements[0]

    @property
    def erased(self) -> bool:
        return self.first.kind == "erased"

    def add(self, statement: Statement) -> None:
        self.statements.append(statement)
        self.doubtful &= statement.doubtful
        self.voices.add((statement.origin.speaker, statement.origin.agent_id))


def said_order(statement: Statement) -> tuple[datetime, datetime, int, int, bool, str]:
    """Within one clause an ending comes first: "I left Acme for Initech" must not end the new job."""
    return (
        statement.said_at,
        statement.received_at,
        statement.number,
        statement.place,
        statement.kind != "ends",
        statement.key,
    )


def fold(statements: Iterable[Statement]) -> list[ValidityPeriod]:
    """Oldest first."""
    periods: list[ValidityPeriod] = []
    holding: list[ValidityPeriod] = []
    for statement in sorted({statement.key: statement for statement in statements}.values(), key=said_order):
        if statement.kind in ("ends", "forgets"):
            _retract(statement, holding)
        else:
            period = next((period for period in holding if _repeats(statement, period)), None)
            if period is None:
                periods.append(period := ValidityPeriod())
                holding.append(period)
            period.add(statement)
            _displace(statement, period, holding)
        holding = [period for period in holding if period.ended_by is None]
    return periods


def _retract(retraction: Statement, holding: list[ValidityPeriod]) -> None:
    for period in holding:
        if not _same_or_unspecified(retraction.value, period.first.value):
            continue
        if retraction.kind == "forgets":
            period.forgotten_by.append(retraction)
        elif period.first.negated == retraction.negated:
            period.ended_by = retraction


def _displace(statement: Statement, own: ValidityPeriod, holding: list[ValidityPeriod]) -> None:
    if statement.doubtful:
        return
    for rival in holding:
        if rival is own or not _clashes(own.first, rival.first) or _said_anew(rival.statements[-1], statement):
            continue
        if rival.doubtful or rival.erased or _may_overrule(statement, rival):
            rival.ended_by = statement
        elif rival not in own.disputed_by:
            own.disputed_by.append(rival)
            rival.disputed_by.append(own)


def _said_anew(saying: Statement, marker: Statement) -> bool:
    """A marker that a caller's fast clock put later in the story must not end what was said after the erasure."""
    same = (saying.value, saying.negated) == (marker.value, marker.negated)
    return same and marker.erased_at is not None and marker.erased_at < saying.known_at


def _repeats(statement: Statement, period: ValidityPeriod) -> bool:
    """ "I have kids" repeats "I have three kids", but not the other way round."""
    vaguer = statement.value == "" and not statement.negated
    same = statement.value == period.first.value or vaguer
    return same and statement.negated == period.first.negated and statement.kind == period.first.kind


def _clashes(a: Statement, b: Statement) -> bool:
    if a.negated != b.negated:
        return _same_or_unspecified(a.value, b.value)
    return not a.negated or a.value == b.value


def _same_or_unspecified(a: str, b: str) -> bool:
    return a == b or not a or not b


def _may_overrule(statement: Statement, rival: ValidityPeriod) -> bool:
    """People may change their own story. Against someone else's, there is a conflict."""
    voice = statement.origin.speaker, statement.origin.agent_id
    return statement.firsthand or any(
        all(
            mine is None or theirs is None or mine.casefold() == theirs.casefold()
            for mine, theirs in zip(voice, other, strict=True)
        )
        for other in rival.voices
    )
