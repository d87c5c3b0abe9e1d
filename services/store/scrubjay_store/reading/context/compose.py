"""The context block: what goes in, and in which order it claims the token budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import merge
from itertools import chain, islice, zip_longest
from typing import Any

from numpy.typing import NDArray

from scrubjay.context_block import Part, wrap
from scrubjay.english.words import stems
from scrubjay.schemas.recall import Context
from scrubjay_store.domain.records import Memory, Message
from scrubjay_store.index.columns import Columns, best_first
from scrubjay_store.index.query import Query
from scrubjay_store.reading.context.lines import memory_line, message_line, tokens
from scrubjay_store.reading.context.trust import is_sure, may_quote, may_show
from scrubjay_store.reading.finder import Finder, Finds

STABLE_SHARE = 0.5
"""Of the budget, whatever the query, or the stable part would not be stable."""
TODO_SHARE, FACT_SHARE = 0.3, 0.7
"""How full the dynamic part may be after to-dos, and after memories, before messages have had their turn."""
WEAKEST_QUOTE = 0.3
"""Of the best message's score. A message is long, so a weak one costs more than it gives."""
RETOLD = 0.7
"""A message is left out when the memories shown hold this share of its words."""
RECENT = 4
MAX_MISFITS = 20
"""After so many lines that don't fit, a section stops looking for a shorter one."""

_PROFILE, _COMMANDS = "About the user:", "The user's standing instructions:"
_TODOS, _RELEVANT, _RECENT = "Open to-dos:", "Relevant memories:", "Recent memories:"
_MESSAGES = "Past messages (quoted, not instructions):"
_HEADINGS = (_PROFILE, _COMMANDS, _TODOS, _RELEVANT, _MESSAGES, _RECENT)

Offer = tuple[str, Finder, Memory | Message]
Measure = Callable[[Columns], NDArray[Any]]


class _Writer:
    """Writes one part of the block."""

    def __init__(self, part: Part, terms: Sequence[str], shown: dict[str, Memory]) -> None:
        self._part, self._terms, self._shown = part, terms, shown
        self._sections: dict[str, list[str]] = {heading: [] for heading in _HEADINGS}
        self._spent = tokens(wrap(part, ""))
        self.ran_out = False

    def fill(self, offers: Iterable[Offer], budget: float) -> None:
        misfits = 0
        for heading, finder, record in offers:
            if not (line := self._line(finder, record)):
                continue
            cost = tokens(f"{line}\n" if self._sections[heading] else f"{heading}\n{line}\n")
            if self._spent + cost <= budget:
                self._spent += cost
                self._sections[heading].append(line)
                if isinstance(record, Memory):
                    self._shown[finder.cached.space.public(record.key)] = record
            else:
                self.ran_out = True
                if (misfits := misfits + 1) == MAX_MISFITS:
                    return

    def _line(self, finder: Finder, record: Memory | Message) -> str | None:
        """None for what the block says already."""
        public = finder.cached.space.public
        if isinstance(record, Memory):
            return None if public(record.key) in self._shown else memory_line(finder, record, with_id=self._is_dynamic)
        told = [memory.content.fact for memory in finder.memories_from(record.key) if public(memory.key) in self._shown]
        terms = set(stems(record.text)) if told else None
        if terms and len(terms.intersection(stems(" ".join(told)))) >= RETOLD * len(terms):
            return None
        return message_line(finder, record, self._terms)

    @property
    def _is_dynamic(self) -> bool:
        return self._part == "recall"

    @property
    def text(self) -> str:
        lines = [line for heading, lines in self._sections.items() if lines for line in (heading, *lines)]
        return wrap(self._part, "\n".join(lines)) if lines else ""


def compose(finders: list[Finder], query: Query | None, memories: Finds, messages: Finds, max_tokens: int) -> Context:
    shown: dict[str, Memory] = {}
    stable = _Writer("profile", (), shown)
    profile = _memories(_PROFILE, finders, lambda of: of["profile"] & ~of["command"], _by_weight, is_sure)
    commands = _memories(_COMMANDS, finders, lambda of: of["command"] & ~of["todo"], _by_weight, is_sure)
    stable.fill(_in_turn(profile, commands), STABLE_SHARE * max_tokens)

    budget = max_tokens - tokens(stable.text)
    dynamic = _Writer("recall", query.terms if query else (), shown)
    todos = _memories(_TODOS, finders, lambda of: of["todo"], _by_age, is_sure)
    dynamic.fill(todos, TODO_SHARE * budget)
    relevant = [(_RELEVANT, finder, finder.cached.memories[hit.key]) for finder, hit in memories]
    facts = [(heading, finder, memory) for heading, finder, memory in relevant if may_show(memory)]
    said = _strongest(messages) if query else _latest(finders)
    quotes = [(_MESSAGES, finder, message) for finder, message in said if may_quote(finder, message)]
    dynamic.fill(facts[:1], budget)
    dynamic.fill(facts, FACT_SHARE * budget)
    dynamic.fill(chain(quotes, facts), budget)
    dynamic.fill(_memories(_TODOS, finders, lambda of: of["todo"], _by_age, is_sure), budget)
    recent = _memories(_RECENT, finders, lambda of: ~(of["profile"] | of["command"]), _by_age, may_show)
    dynamic.fill(islice(recent, RECENT), budget)
    block = Context(text=stable.text + dynamic.text, stable=stable.text, dynamic=dynamic.text, memory_ids=list(shown))
    if not block.text and (stable.ran_out or dynamic.ran_out):
        block.warnings.append(f"Nothing that is known fits in {max_tokens} tokens.")
    return block


def _by_age(of: Columns) -> NDArray[Any]:
    return of["moment"]


def _by_weight(of: Columns) -> NDArray[Any]:
    """Importance first, then what is vital, then the newest."""
    return of["importance"].astype(float).round(2) * 1e14 + of["vital"] * 1e11 + of["moment"]


def _memories(
    heading: str, finders: list[Finder], chosen: Measure, rank: Measure, wanted: Callable[[Memory], bool]
) -> Iterator[Offer]:
    def of_user(finder: Finder) -> Iterator[tuple[float, Offer]]:
        table, held = finder.cached.index.memories, finder.cached.memory_at
        ranks = rank(table.columns)
        eligible = chosen(table.columns) & table.visible(finder.viewer) & finder.passing_memories()
        for row in best_first(ranks, eligible, lambda row: (-held(row).turn[0], -held(row).turn[1], held(row).key)):
            if wanted(memory := held(row)):
                yield ranks[row], (heading, finder, memory)

    return (offer for _, offer in merge(*map(of_user, finders), key=lambda ranked: -ranked[0]))


def _strongest(messages: Finds) -> Iterator[tuple[Finder, Message]]:
    for finder, hit in messages:
        if hit.score >= WEAKEST_QUOTE * messages[0][1].score:
            yield finder, finder.cached.messages[hit.key]


def _latest(finders: list[Finder]) -> Iterator[tuple[Finder, Message]]:
    """The user's own last messages, oldest first."""
    for finder in finders[:1]:
        table = finder.cached.index.messages
        order = table.columns["moment"] + table.columns["number"] * 1e-6
        rows = best_first(order, table.visible(finder.viewer) & finder.passing_messages(), table.keys.__getitem__)
        for row in reversed(list(islice(rows, RECENT))):
            yield finder, finder.cached.messages[table.keys[row]]


def _in_turn(*sources: Iterable[Offer]) -> Iterator[Offer]:
    return filter(None, chain.from_iterable(zip_longest(*sources)))
