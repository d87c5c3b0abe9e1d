"""Chooses the few earlier statements that the judge reads beside each later one."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numkong
import numpy as np
from numpy.typing import NDArray

from scrubjay.english.language import is_foreign
from scrubjay_store.domain.fold import comes_before, said_order
from scrubjay_store.domain.records import ClaimId, Statement
from scrubjay_store.index.columns import Columns, Mask, Numbers, best_first
from scrubjay_store.judging.cheap_tests import FARTHEST, is_worth_judging
from scrubjay_store.judging.judge import Judge

JUDGED_SPANS = 64
"""Of a message with more statements than this, the rest can be ended by the judge, but end nothing."""
CHUNK = 128


def text_of(statement: Statement) -> str:
    """What the judge reads. Empty once the words are gone."""
    if statement.content is None:
        return statement.remark
    fact = statement.content.fact
    return fact.replace(statement.content.claim.subject, "I", 1) if statement.by_own_name else fact


def _is_judged(statement: Statement) -> bool:
    """The judge reads only English, and what the assistant did has no bearing on what the user said."""
    text = text_of(statement)
    return bool(text) and not is_foreign(text) and not (statement.content and statement.content.is_action)


def _can_end(statement: Statement) -> bool:
    return statement.content is not None and statement.content.lasts != "past" and statement.role != "whole"


def _may_end_another(statement: Statement) -> bool:
    return bool(text_of(statement)) and statement.rank < JUDGED_SPANS and statement.role != "whole"


def _speaker(statement: Statement) -> Hashable:
    origin = statement.origin
    return origin.audience, origin.project, (origin.speaker or "").casefold()


class Pairing:
    """The choice depends on nothing but the statements held, so their order of arrival plays no part."""

    def __init__(self, judge: Judge) -> None:
        self._judge = judge
        sketch = (np.int8, judge.sketches(["I"], "later").shape[1:])
        numbers = dict.fromkeys(("speaker", "message", "claim"), np.int32)
        flags = dict.fromkeys(("can_end", "may_end_another", "has_key"), bool)
        self._columns = Columns(earlier=sketch, later=sketch, moment=np.float64, **numbers, **flags)
        self._held: dict[int, Statement] = {}
        self._rows: dict[str, int] = {}
        self._free: list[int] = []
        self._numbers = Numbers[Hashable]()
        self._claims_in: dict[str, Counter[ClaimId]] = defaultdict(Counter)
        self._removed: dict[str, NDArray[np.int8]] = {}
        """The sketches of the texts that were taken out last. A statement is tried out before it is added for good."""

    def add(self, statements: Sequence[Statement]) -> None:
        statements = list(filter(_is_judged, statements))
        if not statements:
            return
        rows = [self._free.pop() if self._free else self._columns.add() for _ in statements]
        for row, statement in zip(rows, statements, strict=True):
            self._held[row], self._rows[statement.key] = statement, row
            self._claims_in[statement.message][statement.claim] += 1
        sketches, number = self._sketches([text_of(statement) for statement in statements]), self._numbers
        for name, values in {
            "earlier": sketches[:, 0],
            "later": sketches[:, 1],
            "moment": [statement.said_at.timestamp() for statement in statements],
            "speaker": [number[_speaker(statement)] for statement in statements],
            "message": [number[statement.message] for statement in statements],
            "claim": [number[statement.claim] for statement in statements],
            "can_end": [_can_end(statement) for statement in statements],
            "may_end_another": [_may_end_another(statement) for statement in statements],
            "has_key": [bool(statement.content and statement.content.key) for statement in statements],
        }.items():
            self._columns[name][rows] = values

    def _sketches(self, texts: list[str]) -> NDArray[np.int8]:
        """For each text, its earlier and its later one."""
        known, self._removed = self._removed, {}
        if new := list(set(texts) - known.keys()):
            both = np.stack([self._judge.sketches(new, "earlier"), self._judge.sketches(new, "later")], axis=1)
            known |= zip(new, both, strict=True)
        return np.array([known[text] for text in texts])

    def remove(self, key: str) -> None:
        if (row := self._rows.pop(key, None)) is not None:
            statement = self._held.pop(row)
            self._claims_in[statement.message][statement.claim] -= 1
            self._removed[text_of(statement)] = np.array([self._columns[side][row] for side in ("earlier", "later")])
            self._columns.set(row, can_end=False, may_end_another=False)
            self._free.append(row)

    def earlier_neighbours(self, keys: Sequence[str]) -> dict[str, list[Statement]]:
        """For each of these that has any."""
        rows = self._having("may_end_another", keys)
        scans = self._scan(rows, "later", "earlier")
        found = ((self._held[row], self._nearest(row, scores, passing)) for row, scores, passing in scans)
        return {later.key: neighbours for later, neighbours in found if neighbours}

    def later_neighbours(self, keys: Sequence[str]) -> set[str]:
        """The statements that have one of these among their earlier neighbours."""
        rows = self._having("can_end", keys)
        near = {row for _, _, passing in self._scan(rows, "earlier", "later") for row in passing.nonzero()[0].tolist()}
        wanted, chosen = set(keys), self.earlier_neighbours([self._held[row].key for row in sorted(near)])
        return {later for later, neighbours in chosen.items() if any(earlier.key in wanted for earlier in neighbours)}

    def _having(self, flag: str, keys: Sequence[str]) -> list[int]:
        return [row for row in map(self._rows.get, keys) if row is not None and self._columns[flag][row]]

    def _scan(self, rows: list[int], side: str, other_side: str) -> Iterator[tuple[int, NDArray[np.float32], Mask]]:
        """For each row that is near any on the other side: how near it is to each, and which may pair with it."""
        of, is_later = self._columns, side == "later"
        others = of["can_end" if is_later else "may_end_another"]
        if rows and not is_later:
            # In live chat nothing was said later, and there is nothing to scan.
            others = others & (of["moment"] >= of["moment"][rows].min())
        places = others.nonzero()[0]
        if not rows or not len(places):
            return
        sketches = of[other_side] if is_later else of[other_side][places]
        for start in range(0, len(rows), CHUNK):
            chunk = rows[start : start + CHUNK]
            scores = np.zeros((len(chunk), of.length), np.float32)
            scores[:, slice(None) if is_later else places] = numkong.cdist(of[side][chunk], sketches, metric="dot")
            near = (scores >= FARTHEST * self._judge.threshold) & others
            for at in near.any(axis=1).nonzero()[0].tolist():
                row, moment = chunk[at], of["moment"][chunk[at]]
                in_order = of["moment"] <= moment if is_later else of["moment"] >= moment
                apart = (of["message"] != of["message"][row]) & (of["claim"] != of["claim"][row])
                # Where both have keys, the caller has said which replaces which.
                open_to_judge = ~(of["has_key"] & of["has_key"][row])
                yield (
                    row,
                    scores[at],
                    near[at] & in_order & apart & open_to_judge & (of["speaker"] == of["speaker"][row]),
                )

    def _nearest(self, row: int, scores: NDArray[np.float32], passing: Mask) -> list[Statement]:
        """One statement for each wording of a claim. What the later message says again, it doesn't end."""
        later, found = self._held[row], dict[tuple[ClaimId, str], int]()
        for at in best_first(scores, passing, lambda at: said_order(self._held[at])):
            earlier = self._held[at]
            if comes_before(earlier, later) and not self._claims_in[later.message][earlier.claim]:
                found.setdefault((earlier.claim, text_of(earlier)), at)
            if len(found) == self._judge.most:
                break
        return [
            self._held[at]
            for place, at in enumerate(found.values())
            if is_worth_judging(self._held[at], later, text_of(later), scores[at] / self._judge.threshold, place)
        ]
