"""What a block holds whatever is asked: the profile, standing requests and to-dos, or without a query the latest."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import islice
from typing import Any

from numpy.typing import NDArray

from scrubjay.schemas.recall import Section
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.index.columns import Columns, Mask, best_first
from scrubjay_store.index.user_index import MemoryTable
from scrubjay_store.reading.context.trust import section_of
from scrubjay_store.reading.context.wording import Wording

Measure = Callable[[Columns], NDArray[Any]]
Chosen = Iterator[tuple[Wording, Memory]]


def safety(users: Sequence[Wording]) -> Chosen:
    """Allergies and conditions, anybody's, and even those that the user is unsure of."""
    return _memories(users, "memories", lambda of: of["safety"], _by_weight, sure=False)


def profile(users: Sequence[Wording]) -> Chosen:
    return _memories(users, "memories", lambda of: of["profile"] & ~of["safety"], _by_weight)


def instructions(users: Sequence[Wording]) -> Chosen:
    return _memories(users, "instructions", lambda of: of["command"] & ~of["todo"], _by_weight)


def todos(users: Sequence[Wording]) -> Chosen:
    return _memories(users, "todos", lambda of: of["todo"], _by_age)


def of_project(users: Sequence[Wording], project: str) -> Chosen:
    """Its own memories: commands, conventions and decisions, then the rest."""

    def ruling(table: MemoryTable) -> Mask:
        return table.columns["command"] | table.labelled("tag", "convention") | table.labelled("tag", "decision")

    def own(table: MemoryTable) -> Mask:
        return table.labelled("project", project)

    yield from _memories(
        users, None, lambda of: ~of["todo"], _by_weight, among=lambda table: own(table) & ruling(table)
    )
    yield from _memories(
        users, None, lambda of: ~of["todo"], _by_weight, among=lambda table: own(table) & ~ruling(table)
    )


def latest_memories(users: Sequence[Wording], count: int) -> Chosen:
    return islice(_memories(users, None, lambda of: ~(of["profile"] | of["command"]), _by_age, sure=False), count)


def latest_messages(user: Wording, count: int) -> Iterator[Message]:
    finder = user.trust.finder
    table = finder.cached.index.messages
    order = table.columns["moment"] + table.columns["number"] * 1e-6
    rows = best_first(order, table.visible(finder.viewer) & finder.passing_messages(), table.keys.__getitem__)
    return (finder.cached.messages[table.keys[row]] for row in islice(rows, count))


def _by_age(of: Columns) -> NDArray[Any]:
    return of["moment"]


def _by_weight(of: Columns) -> NDArray[Any]:
    """Importance first, then what is vital, then the newest."""
    return of["importance"].astype(float).round(2) * 1e14 + of["vital"] * 1e11 + of["moment"]


def _memories(
    users: Sequence[Wording],
    section: Section | None,
    chosen: Measure,
    rank: Measure,
    *,
    sure: bool = True,
    among: Callable[[MemoryTable], Mask] | None = None,
) -> Chosen:
    def of_user(user: Wording) -> Iterator[tuple[float, Wording, Memory]]:
        table, held = user.trust.finder.cached.index.memories, user.trust.finder.cached.memory_at
        ranks = rank(table.columns)
        eligible = chosen(table.columns) & user.trust.current_memories & (among(table) if among else True)
        for row in best_first(ranks, eligible, lambda row: (-held(row).turn[0], -held(row).turn[1], held(row).key)):
            memory = held(row)
            trusted = user.trust.state(memory) == "current" and not (sure and memory.standing == "unverified")
            if trusted and section in (None, section_of(memory)):
                yield ranks[row], user, memory

    return ((user, memory) for _, user, memory in merge(*map(of_user, users), key=lambda ranked: -ranked[0]))
