"""Statements and verdicts, read in the order in which they were said. The order of their arrival plays no part."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from scrubjay_store.domain.records import Statement, Verdict

Order = tuple[datetime, datetime, int, int, int, bool, str]


@dataclass(eq=False)
class ValidityPeriod:
    """An unbroken time during which one claim held."""

    statements: list[Statement] = field(default_factory=list)
    claims: list[Statement] = field(default_factory=list)
    """The first statement of each way to put it. There are several where the judge found a paraphrase."""
    ended_by: Statement | Verdict | None = None
    forgotten_by: list[Verdict] = field(default_factory=list)
    questioned_by: Verdict | None = None
    disputed_by: list["ValidityPeriod"] = field(default_factory=list)
    doubtful: bool = True
    hidden: bool = True
    """It was said only as a part of posted facts that still stand whole."""
    voices: set[tuple[str | None, str | None]] = field(default_factory=set)
    overruled: set[str] = field(default_factory=set)

    @property
    def first(self) -> Statement:
        return self.statements[0]

    @property
    def erased(self) -> bool:
        return self.first.kind == "erased"

    @property
    def is_memory(self) -> bool:
        return not self.erased and not self.hidden

    def add(self, statement: Statement) -> None:
        self.statements.append(statement)
        if not self.repeated_by(statement):
            self.claims.append(statement)
        self.doubtful &= statement.doubtful
        self.hidden &= statement.role == "part"
        self.voices.add((statement.origin.speaker, statement.origin.agent_id))
        self.overruled.update(statement.overruled)
        self.questioned_by = None

    def claims_in(self, slot: str) -> list[Statement]:
        return [statement for statement in self.claims if statement.slot == slot]

    def repeated_by(self, statement: Statement) -> Statement | None:
        """The claim to which the statement adds nothing, by rule."""
        return next((claim for claim in self.claims_in(statement.slot) if _repeats(statement, claim)), None)


def said_order(said: Statement | Verdict) -> Order:
    """Within one clause a verdict comes first: "I left Acme for Initech" must not end the new job."""
    rank, is_by_judge = (-1, said.by != "rule") if isinstance(said, Verdict) else (said.rank, False)
    return said.said_at, said.received_at, said.number, said.place, rank, is_by_judge, said.key


def comes_before(earlier: Statement, later: Statement) -> bool:
    """Whether `later` can bear on it. A caller's rewrite is a later word than all that had arrived by then."""
    return said_order(earlier) < said_order(later) and not (earlier.edited_at and earlier.edited_at > later.received_at)


def fold(statements: Iterable[Statement], verdicts: Iterable[Verdict] = ()) -> list[ValidityPeriod]:
    """Oldest first."""
    story = _Story()
    everything: list[Statement | Verdict] = [*statements, *verdicts]
    for said in sorted(everything, key=said_order):
        if isinstance(said, Verdict):
            story.take_verdict(said)
        elif said.kind != "remark":
            story.take_statement(said)
    return story.periods


class _Story:
    def __init__(self) -> None:
        self.periods: list[ValidityPeriod] = []
        self._holding: dict[str, list[ValidityPeriod]] = defaultdict(list)
        """By slot."""
        self._repeated: dict[str, list[ValidityPeriod]] = defaultdict(list)
        self._spared: dict[str, list[ValidityPeriod]] = defaultdict(list)
        """These two are by the key of the statement that is about to be taken."""
        self._wholes: dict[str, ValidityPeriod] = {}
        self._parts: dict[str, list[ValidityPeriod]] = defaultdict(list)
        """These two are by the posted fact's message."""

    def take_verdict(self, verdict: Verdict) -> None:
        for period in list(self._holding[verdict.slot]):
            if not any(_reaches(verdict, claim) for claim in period.claims_in(verdict.slot)):
                continue
            match verdict.kind:
                case "ends":
                    self._end(period, verdict)
                case "forgets":
                    period.forgotten_by.append(verdict)
                    for whole in self._split_wholes(period):
                        whole.forgotten_by.append(verdict)
                case "bears_on" if verdict.message not in period.overruled:
                    period.questioned_by = verdict
                case "repeats" if not period.erased:
                    self._repeated[verdict.statement].append(period)
                case "spares":
                    self._spared[verdict.statement].append(period)

    def take_statement(self, statement: Statement) -> None:
        holding = self._holding[statement.slot]
        same = [period for period in holding if period.repeated_by(statement)]
        if statement.kind == "says":
            same += [period for period in self._repeated[statement.key] if period.ended_by is None]
        if same:
            period = same[0]
        else:
            self.periods.append(period := ValidityPeriod())
        period.add(statement)
        if period not in holding:
            holding.append(period)
        if statement.role == "whole":
            self._wholes[statement.message] = period
        elif statement.role == "part":
            self._parts[statement.message].append(period)
        if not statement.doubtful:
            self._displace(statement, period)

    def _displace(self, statement: Statement, own: ValidityPeriod) -> None:
        said = own.repeated_by(statement) or statement
        for rival in list(self._holding[statement.slot]):
            if rival is own or rival in self._spared[statement.key] or statement.message in rival.overruled:
                continue
            clashes = any(_clashes(said, claim) for claim in rival.claims_in(statement.slot))
            if not clashes or _said_anew(rival.statements[-1], statement):
                continue
            if rival.doubtful or rival.erased or _may_overrule(statement, rival):
                self._end(rival, statement)
            elif rival not in own.disputed_by:
                own.disputed_by.append(rival)
                rival.disputed_by.append(own)

    def _end(self, period: ValidityPeriod, ending: Statement | Verdict) -> None:
        if period.ended_by or ending.message in period.overruled:
            return
        period.ended_by = ending
        for slot in {claim.slot for claim in period.claims}:
            self._holding[slot].remove(period)
        for whole in self._split_wholes(period, ending.message):
            self._end(whole, ending)

    def _split_wholes(self, part: ValidityPeriod, by_message: str = "") -> list[ValidityPeriod]:
        """The posted facts that can't stand without this claim. Their other claims now stand by themselves."""
        wholes = []
        for message in (statement.message for statement in part.statements if statement.role == "part"):
            whole = self._wholes.get(message)
            if whole and whole.ended_by is None and message != by_message and by_message not in whole.overruled:
                wholes.append(whole)
                for other in self._parts[message]:
                    other.hidden &= other is part or other.ended_by is not None
        return wholes


def _reaches(verdict: Verdict, claim: Statement) -> bool:
    if verdict.by != "rule":
        return (verdict.value, verdict.negated) == (claim.value, claim.negated)
    # Forgetting also closes a denial.
    return _same_or_unspecified(verdict.value, claim.value) and (
        verdict.kind == "forgets" or verdict.negated == claim.negated
    )


def _said_anew(saying: Statement, marker: Statement) -> bool:
    """A client's clock can run ahead. An erasure must not affect what arrived after it, whatever the timestamps say."""
    return saying.claim == marker.claim and marker.erased_at is not None and marker.erased_at < saying.known_at


def _repeats(statement: Statement, claim: Statement) -> bool:
    """Whether it says nothing new: "I have kids" repeats "I have three kids", but not the other way round."""
    vaguer = statement.value == "" and not statement.negated
    return (statement.value == claim.value or vaguer) and (statement.negated, statement.kind) == (
        claim.negated,
        claim.kind,
    )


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
