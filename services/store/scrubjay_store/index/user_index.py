"""One user's in-memory index."""

import re
from collections.abc import Hashable, Iterable, Sequence
from datetime import date, datetime, timedelta

import numpy as np
from numpy.typing import NDArray

from scrubjay_store.adapters.embedding import vectors
from scrubjay_store.domain import clock, fading
from scrubjay_store.domain.records import Audience, Memory, Message
from scrubjay_store.domain.viewer import Viewer
from scrubjay_store.index import labels
from scrubjay_store.index.columns import Columns, Floats, Mask, Numbers, Rows
from scrubjay_store.index.packing import Packed, Part, dump_all, from_json, pack, restore_all, unpack
from scrubjay_store.index.query import OTHERS
from scrubjay_store.index.repeats import BYTES_A_REPEAT, Repeats
from scrubjay_store.index.safety import bears_on_safety
from scrubjay_store.index.speakers import called
from scrubjay_store.index.table import Table

RELATED_COSINE = 0.8
FLAGGED_TAGS = ("profile", "preference", "command", "todo")
# What a reply does most harm by not knowing.
_VITAL = re.compile(r"health|medic|\bdiet|vegan|vegetarian|halal|kosher|pronoun|\bname\b|lives_in", re.IGNORECASE)
_RESTRICTION = re.compile(
    r"\b(?:allerg|intoleran|avoid|avers|dislik|hate|refus|prefer|never\b|only\b|strict|can(?:no|['’])t\b)",
    re.IGNORECASE,
)


def local_day(message: Message) -> date:
    return (message.said_at + timedelta(seconds=message.utc_offset)).date()


def _is_of_another(memory: Memory) -> bool:
    subject = memory.content.claim.subject
    named = any(mention.role == "subject" and mention.type == "person" for mention in memory.content.mentions)
    return bool(OTHERS.search(subject.lower())) or (named and subject != memory.origin.speaker)


class MessageTable(Table):
    def __init__(self, model: str) -> None:
        super().__init__(model, assistant=bool, **dict.fromkeys(("conversation", "number", "before", "after"), np.intp))
        # A conversation has one audience here, so whoever sees a message sees its neighbours.
        self.conversations = Numbers[tuple[Audience, str]]()
        self._places: dict[tuple[int, int], int] = {}

    def put(self, message: Message) -> int:
        row = self._index(message, message.text, local_day(message))
        conversation = self.conversations[message.origin.audience, message.origin.conversation_id]
        self._places[conversation, message.number] = row
        before, after = (self._places.get((conversation, message.number + step), 0) for step in (-1, 1))
        self.columns.set(
            row,
            assistant=message.role == "assistant",
            conversation=conversation,
            number=message.number,
            moment=message.said_at.timestamp(),
        )
        self._labels.set(row, labels.of_message(message))
        self._join(before, row)
        self._join(row, after)
        return row

    def drop(self, key: str) -> None:
        if row := self.rows.get(key):
            self._places.pop((self.columns["conversation"][row], self.columns["number"][row]), None)
            self._join(self.columns["before"][row], 0)
            self._join(0, self.columns["after"][row])
        super().drop(key)

    def dump(self) -> bytes:
        return pack(super().dump(), list(self.conversations))

    def restore(self, data: memoryview) -> None:
        table, conversations = unpack(data, type=tuple[memoryview, list[tuple[Audience, str]]])
        super().restore(table)
        self.conversations.restore(conversations)
        held = np.flatnonzero(self.columns["audience"])
        places = zip(self.columns["conversation"][held].tolist(), self.columns["number"][held].tolist(), strict=True)
        self._places = dict(zip(places, held.tolist(), strict=True))

    def _join(self, before: int, after: int) -> None:
        if before:
            self.columns.set(before, after=after)
        if after:
            self.columns.set(after, before=before)


class MemoryTable(Table):
    def __init__(self, model: str) -> None:
        flags = dict.fromkeys(("vital", "safety", "restriction", "of_another", *FLAGGED_TAGS), bool)
        flags |= dict.fromkeys(("pinned", "superseded", "withdrawn"), bool)
        shares = dict.fromkeys(("importance", "half_life"), np.float32)
        times = dict.fromkeys(("ends", "true_until", "updated"), np.float64)
        super().__init__(model, source=np.intp, subject=np.intp, reinforced=np.intp, **flags, **shares, **times)
        self.repeats = Repeats()

    def put(self, memory: Memory, source: int) -> None:
        content = memory.content
        row = self._index(memory, content.fact, memory.valid_from.date(), " ".join(content.keywords))
        expiry = content.expires_at.timestamp() if content.expires_at else np.inf
        self._labels.set(row, labels.of_memory(memory))
        self.columns.set(
            row,
            source=source,
            moment=memory.valid_from.timestamp(),
            reinforced=memory.reinforced_at.toordinal(),
            ends=expiry if memory.status == "active" else 0,
            true_until=min(expiry, memory.valid_to.timestamp()) if memory.valid_to else expiry,
            updated=memory.updated_at.timestamp(),
            superseded=memory.status == "superseded",
            withdrawn=fading.is_withdrawn(memory),
            safety=bears_on_safety(content),
            vital=bool(_VITAL.search(" ".join((content.fact, content.claim.predicate, *content.keywords)))),
            restriction=content.claim.negated or bool(_RESTRICTION.search(content.fact)),
            subject=self._names[called(content.claim.subject)],
            of_another=_is_of_another(memory),
            pinned=memory.pinned,
            importance=content.importance,
            half_life=fading.half_life(memory),
            **{tag: tag in content.tags for tag in FLAGGED_TAGS},
        )
        if content.event_date:
            self.columns.set(row, about_first=content.event_date.toordinal(), about_last=content.event_date.toordinal())

    def labelled(self, *label: Hashable) -> Mask:
        labelled = super().labelled(*label)
        labelled[[self.rows[key] for key in self.repeats.memories(label) if key in self.rows]] = True
        return labelled

    def active(self, now: datetime) -> Mask:
        return self.columns["ends"] > now.timestamp()

    def strengths(self, rows: Rows | slice, now: datetime) -> NDArray[np.float64]:
        return fading.curve(now.toordinal() - self.columns["reinforced"][rows], self.columns["half_life"][rows])

    def of_speakers(self, names: Iterable[str]) -> Mask:
        """What others said about them counts too."""
        return super().of_speakers(names) | self._among(names)[self.columns["subject"]]


class Index:
    """Records may come in any order, and a record that comes again replaces itself."""

    def __init__(self, model: str) -> None:
        self.memories = MemoryTable(model)
        self.messages = MessageTable(model)
        self._model = model
        self._sources = Packed[list[str]](from_json(list[str]))
        self._citing = Packed[set[str]](from_json(set[str]))
        # A memory points at its message through a number, as the message's row can come later or change.
        self._message_numbers = Numbers[str]()
        self._message_rows = Columns(row=np.intp)
        self._message_rows.add()

    def put_messages(self, records: Iterable[Message]) -> None:
        for message in records:
            self._message_rows.set(self._number(message.key), row=self.messages.put(message))

    def put_memories(self, records: Iterable[Memory]) -> None:
        for memory in records:
            self._forget_sources(memory.key)
            self._sources[memory.key] = [source.message for source in memory.sources]
            for message in self._sources[memory.key]:
                self._citing.setdefault(message, set()).add(memory.key)
            worded = next((source.message for source in memory.sources if not source.edited), None)
            self.memories.put(memory, self._number(worded) if worded else 0)

    def drop_messages(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.messages.drop(key)
            self._message_rows.set(self._number(key), row=0)

    def drop_memories(self, keys: Iterable[str]) -> None:
        for key in keys:
            self.memories.drop(key)
            self._forget_sources(key)

    def _number(self, message: str) -> int:
        if message not in self._message_numbers:
            self._message_rows.add()
        return self._message_numbers[message]

    def _forget_sources(self, memory: str) -> None:
        for message in self._sources.pop(memory, ()):
            self._citing[message].discard(memory)

    def source_rows(self) -> Rows:
        """For each memory's row, the row of the message that first said it."""
        return self._message_rows["row"][self.memories.columns["source"]]

    def memories_from(self, message: str) -> Iterable[str]:
        counting = (key for key in self.memories.repeats.memories(("message", message)) if key in self.memories.rows)
        return {*self._citing.get(message, ()), *counting}

    def messages_behind(self, memories: Mask) -> Mask:
        keys = (key for row in np.flatnonzero(memories).tolist() for key in self._sources[self.memories.keys[row]])
        behind = np.zeros(self.messages.columns.length, bool)
        behind[[self.messages.rows.get(key, 0) for key in keys]] = True
        return behind

    def speakers_for(self, viewer: Viewer) -> set[str]:
        return self.messages.speakers_for(viewer) | self.memories.speakers_for(viewer)

    def memory_vectors(self, keys: Sequence[str]) -> Floats:
        """A row of zeros for a memory that has none."""
        return self.memories.vectors_at(np.array([self.memories.rows.get(key, 0) for key in keys], np.intp))

    def has_neighbour(self, memory: Memory, viewer: Viewer) -> bool:
        """Whether another active memory that the viewer sees is near enough to be related."""
        others = self.memories.visible(viewer) & self.memories.active(clock.now())
        others[self.memories.rows.get(memory.key, 0)] = False
        if memory.embedding and memory.embedding.model == self._model:
            vector = vectors(memory.embedding)[0]
        else:
            vector = self.memory_vectors([memory.key])[0]
        return bool((self.memories.cosines(vector)[others] >= RELATED_COSINE).any())

    def dump(self) -> bytes:
        """Without the repeats, which are few, and come from statements."""
        return pack(dump_all(self._parts()), list(self._message_numbers))

    def restore(self, data: memoryview) -> None:
        parts, messages = unpack(data, type=tuple[memoryview, list[str]])
        restore_all(self._parts(), parts)
        self._message_numbers.restore(messages)

    def _parts(self) -> list[Part]:
        return [self.memories, self.messages, self._sources, self._citing, self._message_rows]

    @property
    def nbytes(self) -> int:
        others = 400 * len(self._message_numbers) + BYTES_A_REPEAT * len(self.memories.repeats)
        return self.memories.nbytes + self.messages.nbytes + others
