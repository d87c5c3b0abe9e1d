"""Saying each thing once: what an offer adds to the lines that the block has."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from scrubjay.schemas.recall import Section
from scrubjay_store.domain.records import Memory
from scrubjay_store.index.query import Query
from scrubjay_store.reading.context.lines import HEADINGS, Line
from scrubjay_store.reading.context.offers import Offer
from scrubjay_store.reading.context.part import Part
from scrubjay_store.reading.context.trust import section_of
from scrubjay_store.reading.context.unasked import Chosen
from scrubjay_store.reading.context.wording import Wording

FEW_TERMS = 3
"""A sentence is not worth saying a memory twice for so few more terms."""


class Told:
    """Makes lines one at a time, so that each is compared with what the parts have taken by then."""

    def __init__(self, query: Query | None, *parts: Part) -> None:
        """The last part is the one being filled."""
        self._query, self._parts, self._sections = query, parts, parts[-1].sections

    def of_memories(self, chosen: Chosen, section: Section) -> Iterator[Line]:
        for user, memory in chosen:
            if section not in self._sections:
                return
            yield from self._of_memory(user, memory, section)

    def of_offers(self, offers: Iterable[Offer]) -> Iterator[Line]:
        """Each one's sentence, or its memories where they say as much or the sentence may not be quoted."""
        for offer in offers:
            line = None if self._memories_suffice(offer) else offer.quoted()
            if line and (offer.memories or not self._repeats(line, offer)):
                yield from self._unless_quoted(line)
            for memory in () if line else offer.memories:
                # A task that is done is history, and no open to-do.
                home, trust = section_of(memory), offer.user.trust
                section = home if home == "actions" or trust.state(memory) == "current" else "memories"
                if {home, section} <= self._sections and trust.passes_memory(memory, history=offer.with_history):
                    yield from self._of_memory(offer.user, memory, section)

    def _of_memory(self, user: Wording, memory: Memory, section: Section) -> Iterator[Line]:
        if not self._has(user, memory):
            yield from self._unless_quoted(user.of_memory(memory, section))

    def _unless_quoted(self, line: Line) -> Iterator[Line]:
        """Later words stand beside an earlier line or by themselves, whichever came first."""
        if any(later.is_said_by(line) for part in self._parts for later in part.quoted):
            return
        if line.section == "messages" and any(line.is_the_same(other) for other in self._lines()):
            return
        if line.later and any(map(line.later.is_said_by, self._parts[-1].dated_lines())):
            line = replace(line, later=replace(line.later, words=""))
        yield line

    def _memories_suffice(self, offer: Offer) -> bool:
        user, memories = offer.user, offer.memories
        if not offer.sentence or "messages" not in self._sections:
            return True
        if any(section_of(memory) in HEADINGS and user.trust.state(memory) == "current" for memory in memories):
            return True
        of_facts = {term for memory in memories for term in user.trust.terms(memory)}
        more = offer.sentence.terms - {"not"} - of_facts
        if any(self._has(user, memory) for memory in memories):
            return len(more) <= FEW_TERMS
        # The speaker's own wording is the surer one, unless the memory spells out who "she" is.
        spelt_out = len(memories) == 1 and not more and not of_facts <= offer.sentence.terms
        return spelt_out and "memories" in self._sections

    def _has(self, user: Wording, memory: Memory) -> bool:
        return any(user.public(memory) in part.memory_ids for part in self._parts)

    def _lines(self) -> Iterator[Line]:
        return (line for part in self._parts for line in part.lines)

    def _repeats(self, line: Line, offer: Offer) -> bool:
        """An assistant may echo anybody. For "when" and "how often", the same words on another day are news."""
        asks, asked = (self._query.asks, self._query.terms) if self._query else (frozenset(), ())
        if line.is_question and line.terms.issubset(asked) and "history" not in asks:
            return True
        by_assistant = offer.message and offer.message.role == "assistant"
        return any(
            line.terms <= other.terms
            and ("not" in line.terms) == ("not" in other.terms)
            and (line.is_question or not other.is_question)
            and (by_assistant or other.label in ("", line.label))
            and (other.day == line.day or asks.isdisjoint(("when", "amount")))
            for other in self._lines()
        )
