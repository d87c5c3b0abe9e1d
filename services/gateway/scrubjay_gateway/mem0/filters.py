"""mem0's filters. One that is not understood is refused, since ignoring it would read or delete too much."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic.alias_generators import to_snake

from scrubjay.faults import Fault
from scrubjay.mem0_labels import IDS, Labels, labels_of, space_of
from scrubjay.schemas.common import Id, Time
from scrubjay.schemas.memories import Memory

MAX_DEPTH = 20
MAX_VALUES = 2_000
WILDCARD = "*"

Test = Callable[[Memory, Labels], bool]
_ID, _TIME = TypeAdapter[str](Id), TypeAdapter[datetime](Time)
_ORDERINGS = {"gt": operator.gt, "gte": operator.ge, "lt": operator.lt, "lte": operator.le}


class BadFilter(Fault):
    status = 400

    def __init__(self, cause: str) -> None:
        super().__init__(f"filters: {cause}")


@dataclass(frozen=True)
class Filter:
    test: Test
    owners: list[tuple[str, str]] = field(default_factory=list)
    """Ids by name, such as `("user_id", "ana")`, in whose spaces all that is wanted lies. Empty if it names none."""
    fixed: Labels = field(default_factory=dict)
    """The ids that every match has."""
    only_ids: bool = False
    """Whether it is nothing but the `fixed` ids."""

    @property
    def spaces(self) -> list[str]:
        return list(dict.fromkeys(space_of(*owner) for owner in self.owners))

    @property
    def whole_spaces(self) -> bool:
        return self.only_ids and len(self.fixed) == 1

    @property
    def asker(self) -> dict[str, Any]:
        """Filtering by an agent or a run is also acting as it."""
        return {name: self.fixed.get(name) for name in ("agent_id", "run_id")}

    def matches(self, memory: Memory) -> bool:
        """Whether it matches under the ids and the metadata of any time that the memory was said."""
        repeats = [memory.model_copy(update={"metadata": memory.metadata | own}) for own in memory.metadata_of_repeats]
        return any(self.test(said, labels) for labels in labels_of(memory) for said in (memory, *repeats))

    def covers(self, memory: Memory) -> bool:
        """Whether it matches every time that the memory was said: another run or agent may still rely on it."""
        return all(self.test(memory, labels) for labels in labels_of(memory))


def parse(filters: object) -> Filter:
    if len(list(islice(_nodes(filters, MAX_DEPTH), MAX_VALUES + 1))) > MAX_VALUES:
        raise BadFilter(f"has more than {MAX_VALUES} values")
    return _parse(filters)


def _nodes(value: object, depth: int) -> Iterator[object]:
    if depth < 0:
        raise BadFilter(f"is nested more than {MAX_DEPTH} deep")
    yield value
    for child in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _nodes(child, depth - 1)


def _parse(node: object) -> Filter:
    if not isinstance(node, dict) or not node:
        raise BadFilter("each condition must be an object with at least one field")
    return _all([_entry(name, value) for name, value in node.items()])


def _entry(name: str, value: Any) -> Filter:
    if name in ("AND", "OR", "NOT"):
        parts = [_parse(part) for part in (value if isinstance(value, list) and value else [value])]
        if name == "NOT":
            return Filter(lambda memory, labels: not any(part.test(memory, labels) for part in parts))
        return _all(parts) if name == "AND" else _any(parts)
    if name == "metadata" and isinstance(value, dict) and value:
        return _all([_metadata(key, condition) for key, condition in value.items()])
    # mem0's JavaScript client converts the names of its options, but not those inside `filters`.
    return _all([_condition(to_snake(name), *condition) for condition in _conditions(value)])


def _all(parts: list[Filter]) -> Filter:
    def rank(part: Filter) -> int:
        return max((IDS.index(name) for name, _ in part.owners), default=len(IDS))

    fixed = [pair for part in parts for pair in part.fixed.items()]
    return Filter(
        lambda memory, labels: all(part.test(memory, labels) for part in parts),
        min(parts, key=rank).owners,
        dict(fixed),
        only_ids=all(part.only_ids for part in parts) and len(set(fixed)) == len(dict(fixed)),
    )


def _any(parts: list[Filter]) -> Filter:
    return Filter(
        lambda memory, labels: any(part.test(memory, labels) for part in parts),
        [owner for part in parts for owner in part.owners] if all(part.owners for part in parts) else [],
    )


def _conditions(value: object) -> list[tuple[str, Any]]:
    """Operators and their operands: a bare value means `eq`, and a list `in`."""
    if isinstance(value, dict) and value:
        return list(value.items())
    return [("in" if isinstance(value, list) else "eq", value)]


def _condition(name: str, op: str, operand: Any) -> Filter:
    if name in IDS:
        return _id(name, op, operand)
    if name in ("created_at", "updated_at", "timestamp"):
        within = _period(name, op, operand)
        return Filter(lambda memory, _: within(memory.updated_at if name == "updated_at" else memory.valid_from))
    if name == "categories":
        has = _comparison(name, "eq" if op in ("contains", "ne") else op, operand)
        return Filter(lambda memory, _: any(map(has, memory.tags)) != (op == "ne"))
    if name in ("memory_ids", "keywords"):
        holds = _comparison(name, "icontains" if (name, op) == ("keywords", "eq") else op, operand)
        return Filter(lambda memory, _: holds(memory.fact if name == "keywords" else memory.id))
    raise BadFilter(f"the field {name!r} is not understood")


def _id(name: str, op: str, operand: Any) -> Filter:
    if op not in ("eq", "ne", "in") or isinstance(operand, list) != (op == "in"):
        raise BadFilter(f"{name} takes an id, `ne` with an id, or `in` with a list of them")
    values = [_read(_ID, value, f"{name} must be an id") for value in (operand if op == "in" else [operand])]
    if WILDCARD in values:
        if name == "user_id" or op != "eq":
            raise BadFilter(f"{name} can't be `*` here: name the ids")
        return Filter(lambda _, labels: name in labels)
    if op == "ne":
        return Filter(lambda _, labels: labels.get(name) not in values)
    return Filter(
        lambda _, labels: labels.get(name) in values,
        [(name, value) for value in values],
        {name: values[0]} if len(values) == 1 else {},
        only_ids=len(values) == 1,
    )


def _metadata(key: str, condition: object) -> Filter:
    tests = [_comparison(f"metadata.{key}", op, operand) for op, operand in _conditions(condition)]
    return Filter(lambda memory, _: all(test(memory.metadata.get(key)) for test in tests))


def _comparison(name: str, op: str, operand: Any) -> Callable[[Any], bool]:
    if op == "in" and isinstance(operand, list):
        return lambda value: any(_same(value, each) for each in operand)
    if op in ("eq", "ne") and not isinstance(operand, dict | list):
        return lambda value: (value is not None if operand == WILDCARD else _same(value, operand)) == (op == "eq")
    if op == "contains" and isinstance(operand, str):
        return lambda value: isinstance(value, str | list) and operand in value
    if op == "icontains" and isinstance(operand, str):
        return lambda value: isinstance(value, str) and operand.casefold() in value.casefold()
    if op in _ORDERINGS and name.startswith("metadata.") and type(operand) in (int, float, str):
        kinds = (str,) if isinstance(operand, str) else (int, float)
        return lambda value: type(value) in kinds and _ORDERINGS[op](value, operand)
    raise BadFilter(f"{op!r} with that value is not understood for {name}")


def _same(value: object, wanted: object) -> bool:
    return value == wanted and isinstance(value, bool) == isinstance(wanted, bool)


def _period(name: str, op: str, operand: Any) -> Callable[[datetime], bool]:
    """A date without a time means that whole day, in UTC."""
    start = _read(_TIME, operand, f"{name} must be an ISO 8601 date or time")
    whole_day = isinstance(operand, str) and len(operand) == len(str(date.min)) and "-" in operand
    end = start + (timedelta(days=1) if whole_day else timedelta(microseconds=1))
    tests: dict[str, Callable[[datetime], bool]] = {
        "gte": lambda time: time >= start,
        "gt": lambda time: time >= end,
        "lte": lambda time: time < end,
        "lt": lambda time: time < start,
        "eq": lambda time: start <= time < end,
        "ne": lambda time: not start <= time < end,
    }
    if op not in tests:
        raise BadFilter(f"{op!r} is not understood for {name}")
    return tests[op]


def _read(adapter: TypeAdapter[Any], value: object, fault: str) -> Any:
    try:
        return adapter.validate_python(value)
    except ValidationError:
        raise BadFilter(fault) from None
