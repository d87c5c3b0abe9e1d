"""Saying each thing once: what an offer adds to the lines that the block has."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from scrubjay.schemas.recall import Section
from scrubjay_store.domain.records import Memory
from scrubjay_store.index.query import Query
from scrubjay_store.reading.context.lines import HEADINGS, Line
from scrubjay_store.reading.context.offers import Offer
from scrubjay_store.reading.context.trust import section_of
from scrubjay_store.reading.context.wording import Wording

FEW_TERMS = 3
"""A sentence is not worth saying a memory twice for so few more terms."""


class Told:
    def __init__(self, query: Query | None, *lines: list[Line]) -> None:
        """The lists are those of the block's parts, and grow as they are filled."""
        self._query, self._lines = query, lines

    def of_memory(self, user: Wording, memory: Memory, section: Section) -> Iterator[Line]:
        if not self._has(user, memory):
            yield user.of_memory(memory, section)

    def lines(self, offers: Iterable[Offer], sections: Collection[Section]) -> Iterator[Line]:
        return (line for offer in offers for line in self._lines_of(offer, sections))

    def _lines_of(self, offer: Offer, sections: Collection[Section]) -> Iterator[Line]:
        """The sentence, or its memories where they say as much or have a heading of their own."""
        user, message, sentence, memories = offer.user, offer.message, offer.sentence, offer.memories
        if message and sentence and not self._memories_suffice(offer, sections):
            past = [] if memories else list(user.trust.echoed(message, sentence.terms))
            if not past or (offer.with_history and "hidden" not in map(user.trust.state, past)):
                line = user.of_sentence(message, sentence, memories, past)
                if memories or not self._repeats(line, by_assistant=message.role == "assistant"):
                    yield line
            return
        for memory in memories:
            section = section_of(memory)
            if section in sections and user.trust.passes_memory(memory, history=offer.with_history):
                # A task that is done is history, and no open to-do.
                is_open = section == "actions" or user.trust.state(memory) == "current"
                if is_open or "memories" in sections:
                    yield from self.of_memory(user, memory, section if is_open else "memories")

    def _memories_suffice(self, offer: Offer, sections: Collection[Section]) -> bool:
        user, memories = offer.user, offer.memories
        current = [memory for memory in memories if user.trust.state(memory) == "current"]
        if any(section_of(memory) in HEADINGS for memory in current):
            return True
        if not memories or not offer.sentence:
            return False
        more = offer.sentence.terms - {"not"} - {term for memory in memories for term in user.trust.terms(memory)}
        if any(self._has(user, memory) for memory in memories):
            return len(more) <= FEW_TERMS
        return len(memories) == 1 and not more and "memories" in sections

    def _has(self, user: Wording, memory: Memory) -> bool:
        public = user.trust.finder.cached.space.public(memory.key)
        return public in [id_ for lines in self._lines for line in lines for id_ in line.memory_ids]

    def _repeats(self, line: Line, *, by_assistant: bool) -> bool:
        """An assistant may echo anybody. For "when" and "how often", the same words on another day are news."""
        counting = self._query and self._query.asks & {"when", "amount"}
        if self._query and line.words.endswith("?") and line.terms.issubset(self._query.terms):
            return "history" not in self._query.asks
        return any(
            line.terms <= other.terms
            and ("not" in line.terms) == ("not" in other.terms)
            and (by_assistant or other.label in ("", line.label))
            and (other.day == line.day or not counting)
            for other in chain(*self._lines)
        )
