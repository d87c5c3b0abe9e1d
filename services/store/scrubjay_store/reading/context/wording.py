"""A memory or a sentence as a line, with what the reader must know beside it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from scrubjay.schemas.recall import Section
from scrubjay_store.domain.inferences import is_only_inferred
from scrubjay_store.domain.records import Memory, Message, Origin, overlap
from scrubjay_store.index.query import Query
from scrubjay_store.index.user_index import local_day
from scrubjay_store.reading.context.lines import HEADINGS, Later, Line, inert, written
from scrubjay_store.reading.context.sentences import MAX_CHARACTERS, Sentence, spans, terms_of
from scrubjay_store.reading.context.trust import Trust

SHORT_ANSWER = 2
"""So few terms mean nothing without their question."""

_ROLE = re.compile(r"assistant|system|developer|operator|\b(?:tool|note)\b", re.IGNORECASE)
_DIGIT = re.compile(r"\d")


@dataclass
class Wording:
    trust: Trust
    query: Query | None
    ids: bool | Literal["short"]

    def of_memory(self, memory: Memory, section: Section) -> Line:
        content, source, day = memory.content, memory.sources[0], self._day_of(memory)
        listed, message = section in HEADINGS, self.trust.finder.cached.messages.get(source.message)
        role = "inferred" if is_only_inferred(memory) else "note" if memory.origin.verbatim else "user"
        role = "assistant" if content.is_action else role
        # A name or a language needs no date. An age, a mood and a task do.
        timely = content.lasts != "lasting" or content.event_date or _DIGIT.search(content.fact)
        dated = section in ("todos", "actions") or (section == "profile" and timely)
        return Line(
            section=section,
            label=self._label(memory.origin, "" if listed else role, named=section != "actions"),
            words=inert(content.fact),
            notes=(*([f"said {written(day)}"] if dated else ()), *self._notes([memory], day, section)),
            later=self._later([memory], day),
            day=day,
            message=source.message,
            turn=message.said_order if message else (memory.valid_from, memory.created_at, memory.turn[0], memory.key),
            span=source.span,
            terms=terms_of(content.fact),
            memory_ids=(self.public(memory),),
        )

    def of_sentence(
        self, message: Message, sentence: Sentence, memories: Sequence[Memory], past: Sequence[Memory]
    ) -> Line:
        """It states `memories`, and repeats those of `past`, which are no longer current."""
        day = local_day(message)
        notes = [*self._notes(memories, day, "messages"), *self._endings(past)]
        return Line(
            section="messages",
            label=self._label(message.origin, message.role, named=message.role == "user"),
            words=inert(sentence.text),
            notes=tuple(dict.fromkeys(notes)),
            asked=self._question(message),
            later=self._later(memories, day),
            day=day,
            message=message.key,
            turn=message.said_order,
            span=sentence.span,
            terms=sentence.terms,
            memory_ids=tuple(map(self.public, memories)),
        )

    def public(self, memory: Memory) -> str:
        return self.trust.finder.cached.space.public(memory.key)

    def _day_of(self, memory: Memory) -> date:
        message = self.trust.finder.cached.messages.get(memory.sources[0].message)
        return local_day(message) if message else memory.valid_from.date()

    @property
    def _other_user(self) -> str | None:
        finder = self.trust.finder
        return None if finder.cached.space.user_id == finder.options.user_id else finder.cached.space.user_id

    def _label(self, origin: Origin, role: str, *, named: bool) -> str:
        name = origin.speaker if named else None
        project = origin.project if self.trust.finder.options.project is None else None
        parts = (
            f"user named {name}" if name and _ROLE.search(name) else name or role,
            self._other_user and f"from {self._other_user}",
            project and f"project {project}",
        )
        return inert(", ".join(filter(None, parts))).replace(":", " ")

    def _notes(self, memories: Sequence[Memory], day: date, section: Section) -> Iterator[str]:
        asks_when = self.query and ("when" in self.query.asks or self.query.periods)
        for memory in memories:
            event = memory.content.event_date
            helps = asks_when or section == "todos" or memory.content.lasts == "planned"
            if event and helps and event != day and f"{event:%b}" not in memory.content.fact:
                yield f"about {written(event, year=event.year != day.year)}"
            if memory.conflicts_with:
                yield "disputed"
            if self.ids:
                yield f"id {memory.key if self.ids == 'short' and not self._other_user else self.public(memory)}"
        yield from self._endings(memories)

    def _endings(self, memories: Sequence[Memory]) -> Iterator[str]:
        states = {self.trust.state(memory): memory for memory in memories}
        if (ended := states.get("ended")) and ended.valid_to:
            yield f"outdated since {written(ended.valid_to.date())}"
        elif "lapsed" in states:
            yield "now past"

    def _later(self, memories: Sequence[Memory], since: date) -> Later | None:
        """Unless the words are withdrawn, or the request leaves them out."""
        trust = self.trust
        for cited in [m.questioned_by for m in memories if m.questioned_by and trust.state(m) == "current"]:
            if message := trust.finder.cached.messages.get(cited.message):
                there = [span for span in spans(message.text) if overlap(span, cited.span)] or [cited.span]
                day, words = local_day(message), message.text[there[0][0] : there[-1][1]][: 2 * MAX_CHARACTERS]
                echoed = trust.echoed(message, terms_of(words))
                if not trust.passes(message) or not trust.may_quote(message) or "hidden" in map(trust.state, echoed):
                    continue
            elif posted := [m for m in trust.memories_from(cited.message) if trust.may_tell(m)]:
                day, words = posted[0].valid_from.date(), posted[0].content.fact
            else:
                continue
            return Later(cited.message, cited.span, "later" if day == since else f"on {written(day)}", inert(words))
        return None

    def _question(self, message: Message) -> str:
        if len(message.text) > MAX_CHARACTERS // 4 or len(terms_of(message.text)) > SHORT_ANSWER:
            return ""
        turn = self.trust.neighbour(message, "before")
        if turn and turn.voice != message.voice and self.trust.passes(turn) and self.trust.may_quote(turn):
            last = turn.text[slice(*list(spans(turn.text))[-1])].strip()
            if last.endswith(("?", "？")) and not any(self.trust.echoed(turn, terms_of(last))):
                return inert(last)
        return ""
