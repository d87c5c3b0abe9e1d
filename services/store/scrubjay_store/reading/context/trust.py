"""What may be put in a prompt, and whether as current or as history."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from scrubjay.schemas.recall import Section
from scrubjay_store.domain.fading import is_withdrawn, lapses_by_itself
from scrubjay_store.domain.inferences import is_only_inferred
from scrubjay_store.domain.records import Memory, Message, overlap
from scrubjay_store.index.columns import Mask
from scrubjay_store.reading.context.sentences import terms_of
from scrubjay_store.reading.finder import Finder

State = Literal["current", "lapsed", "ended", "hidden"]


def section_of(memory: Memory) -> Section:
    tags = memory.content.tags
    if memory.content.is_action:
        return "actions"
    return "todos" if "todo" in tags else "instructions" if "command" in tags else "memories"


@dataclass
class Trust:
    """One user's records, as one request may tell them."""

    finder: Finder
    _memories: dict[str, list[Memory]] = field(default_factory=dict)

    def state(self, memory: Memory) -> State:
        tags, expiry = memory.content.tags, memory.content.expires_at
        if is_withdrawn(memory) or "skill" in tags or ("command" in tags and memory.standing == "unverified"):
            return "hidden"
        moment = self.finder.options.as_of or self.finder.clock
        if memory.ended_by and memory.valid_to and (memory.valid_to <= moment or not self.finder.options.as_of):
            return "ended"
        if expiry and expiry <= moment:
            return "lapsed" if lapses_by_itself(memory) else "hidden"
        return "current"

    def terms(self, memory: Memory) -> list[str]:
        table = self.finder.cached.index.memories
        return table.wordings[table.rows[memory.key]].split()

    def memories_from(self, message: str) -> list[Memory]:
        if message not in self._memories:
            self._memories[message] = sorted(self.finder.memories_from(message), key=lambda memory: memory.said_order)
        return self._memories[message]

    def memories_in(self, message: Message, span: tuple[int, int]) -> list[Memory]:
        """Those that its words state. One that was said very often doesn't list every place, and may be anywhere."""

        def is_there(memory: Memory) -> bool:
            places = [source.span for source in memory.sources if source.message == message.key]
            # What a sentence only implies needs a line of its own.
            return not is_only_inferred(memory) and (not places or any(overlap(place, span) for place in places))

        return list(filter(is_there, self.memories_from(message.key)))

    def may_quote(self, message: Message) -> bool:
        """An assistant's reply echoes the turn before it, so it stays out when that does."""
        return all(
            not self.finder.is_taken_back(turn) and "hidden" not in map(self.state, self.memories_from(turn.key))
            for turn in filter(None, (message, self._answered_by_assistant(message)))
        )

    def may_tell(self, memory: Memory) -> bool:
        """As history, at least."""
        return self.state(memory) != "hidden" and self.passes_memory(memory, history=True)

    def passes(self, message: Message) -> bool:
        """The request's filters, for a message that no search found."""
        return bool(self.passing_messages[self.finder.cached.index.messages.rows[message.key]])

    def passes_memory(self, memory: Memory, *, history: bool = False) -> bool:
        passing = self._all_memories if history else self.current_memories
        return bool(passing[self.finder.cached.index.memories.rows[memory.key]])

    @cached_property
    def current_memories(self) -> Mask:
        return self.finder.passing_memories() & self.finder.cached.index.memories.visible(self.finder.viewer)

    @cached_property
    def _all_memories(self) -> Mask:
        return self.finder.passing_memories(history=True)

    def neighbour(self, message: Message, side: Literal["before", "after"]) -> Message | None:
        table = self.finder.cached.index.messages
        return self.finder.cached.messages.get(table.keys[table.columns[side][table.rows[message.key]]])

    def echoed(self, message: Message, terms: frozenset[str]) -> Iterator[Memory]:
        """What is no longer current, and these words of a message repeat: "You live in Cork", before the move."""
        if turn := self._answered_by_assistant(message):
            for memory in self.memories_from(turn.key):
                # Advice for a trip outlives the trip.
                if (state := self.state(memory)) == "ended" or (state == "lapsed" and terms & {*self.terms(memory)}):
                    yield memory
        for memory in self._gone_with(terms):
            named = terms_of(memory.content.claim.object) - {"not"}
            if named and terms.issuperset(named) and self.state(memory) != "current":
                # Another speaker's words on the same subject are their own.
                own = message.role == "assistant" or message.origin.speaker == memory.origin.speaker
                earlier = memory.valid_to is None or message.said_at < memory.valid_to
                if earlier and (own or self.state(memory) == "hidden"):
                    yield memory

    def _answered_by_assistant(self, message: Message) -> Message | None:
        return self.neighbour(message, "before") if message.role == "assistant" else None

    def _gone_with(self, terms: Collection[str]) -> Iterator[Memory]:
        if self._gone is not None:
            rows = self.finder.cached.index.memories.postings.find(sorted(terms), self._gone).rows
            yield from sorted(map(self.finder.cached.memory_at, set(rows.tolist())), key=lambda m: m.said_order)

    @cached_property
    def _gone(self) -> Mask | None:
        table = self.finder.cached.index.memories
        gone = table.visible(self.finder.viewer) & (table.columns["superseded"] | table.columns["withdrawn"])
        return gone if gone.any() else None

    @cached_property
    def passing_messages(self) -> Mask:
        return self.finder.passing_messages() & self.finder.cached.index.messages.visible(self.finder.viewer)
