"""One part of the block, filled line by line within a budget."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from scrubjay.context_block import Part as Tag
from scrubjay.context_block import wrap
from scrubjay.schemas.recall import Section
from scrubjay_store.reading.context.lines import HEADINGS, NOTICE, Later, Line, item, write, written
from scrubjay_store.reading.context.tokens import tokens

MAX_MISFITS = 12
"""After so many lines that don't fit, nobody looks for a shorter one."""
SHORTEST_LINE = 5
MAX_CHARACTERS_A_TOKEN = 8
"""A text with more than that for each token left is not worth counting."""


@dataclass
class Part:
    tag: Tag
    budget: int
    limits: Mapping[Section, float]
    """The sections that are wanted, and the most tokens that each may take."""
    with_notice: bool = True
    lines: list[Line] = field(default_factory=list)
    memory_ids: dict[str, None] = field(default_factory=dict)
    quoted: list[Later] = field(default_factory=list)
    refused: int = 0
    """How many lines did not fit."""
    spent_on: Counter[Section] = field(default_factory=Counter)
    _spent: int = 0
    _opened: set[object] = field(default_factory=set)
    """The headings, years, days and turns that are paid for."""

    def __post_init__(self) -> None:
        self.sections = set(self.limits)
        """Those that are wanted, and have not used up their share."""
        self._spent = tokens(self._wrapped([]))

    def fill(self, lines: Iterable[Line], allowance: float) -> None:
        """Adds those that fit, until they take `allowance` tokens."""
        enough = self.refused + MAX_MISFITS
        end = min(self.budget, self._spent + allowance)
        if self.lines and end - self._spent < SHORTEST_LINE:
            return  # Making a line may take a scan.
        for line in lines:
            self._add(line, end - self._spent)
            if self.refused == enough or end - self._spent < SHORTEST_LINE:
                return

    def dated_lines(self) -> list[Line]:
        return [line for line in self.lines if line.section not in HEADINGS]

    def annotate(self, noted: Callable[[Line], Line], allowance: float) -> None:
        """Gives notes to its lines under headings, until those take `allowance` tokens."""
        end = min(self.budget, self._spent + allowance)
        for place, line in enumerate(self.lines):
            if line.section in HEADINGS and (fuller := noted(line)) is not line:
                cost = tokens(fuller.text) - tokens(line.text)
                if cost <= min(end - self._spent, self.limits[line.section] - self.spent_on[line.section]):
                    self.lines[place] = fuller
                    self.quoted += [fuller.later] if fuller.later and not line.later else []
                    self._spent += cost
                    self.spent_on[line.section] += cost

    def _add(self, line: Line, room: float) -> None:
        share_left = self.limits[line.section] - self.spent_on[line.section]
        is_share_spent = share_left < min(room, self.spent_on[line.section])
        room = min(room, share_left)
        if len(line.text) > MAX_CHARACTERS_A_TOKEN * room or (cost := self._cost(line)) > room:
            self.refused += 1
            self.sections -= {line.section} if is_share_spent else set()
            return
        self.lines.append(line)
        self.memory_ids |= dict.fromkeys(line.memory_ids)
        self.quoted += [line.later] if line.later and line.later.words else []
        self._spent += cost
        self.spent_on[line.section] += cost
        self._opened |= {line.section} if line.section in HEADINGS else {line.day.year, line.day, line.turn}

    def _cost(self, line: Line) -> int:
        """Within a token or two, since that depends on the lines beside it."""
        if line.section in HEADINGS:
            heading = "" if line.section in self._opened else f"{HEADINGS[line.section]}\n"
        elif line.turn in self._opened:
            return tokens(f" {line.text}") + 1
        else:
            year = line.day.year not in self._opened
            heading = "" if line.day in self._opened else f"{written(line.day, year=year)}:\n"
        return tokens(f"{heading}{item(line.label, line.text)}\n")

    def _wrapped(self, body: Iterable[str]) -> str:
        return wrap(self.tag, "\n".join([NOTICE, *body] if self.with_notice else body))

    def close(self) -> tuple[str, int]:
        """Its text and its exact count. Should that be over the budget, the last lines go."""
        while self.lines:
            text = self._wrapped(write(self.lines))
            if (count := tokens(text)) <= self.budget:
                return text, count
            last = self.lines.pop()
            self.memory_ids = {id_: None for id_ in self.memory_ids if id_ not in last.memory_ids}
            self.quoted = [later for later in self.quoted if later is not last.later]
            self.refused += 1
        return "", 0
