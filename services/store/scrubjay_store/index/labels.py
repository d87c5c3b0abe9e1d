"""What a row can be filtered by, beside its times: its source, conversations, tags and metadata."""

from array import array
from collections.abc import Hashable, Iterator
from typing import Any

import msgspec
import numpy as np

from scrubjay_store.domain.records import Memory, Message, Origin, Statement
from scrubjay_store.index.columns import Columns, Mask, Numbers
from scrubjay_store.index.packing import pack, unpack

Label = tuple[Hashable, ...]

_BYTES_A_LABEL = 250


def of_metadata(metadata: dict[str, Any]) -> Iterator[Label]:
    for key, value in metadata.items():
        # In JSON, 1 equals 1.0, and not true.
        is_whole = isinstance(value, float) and value.is_integer()
        yield "metadata", key, msgspec.json.encode(int(value) if is_whole else value, order="sorted")


def _of_origin(origin: Origin) -> list[Label]:
    return [("source", origin.source), ("conversation", origin.conversation_id), ("project", origin.project)]


def of_message(message: Message) -> list[Label]:
    return [*_of_origin(message.origin), *of_metadata(message.metadata)]


def of_repeat(repeat: Statement) -> list[Label]:
    metadata = repeat.content.metadata if repeat.content else {}
    return [("message", repeat.message), *_of_origin(repeat.origin), *of_metadata(metadata)]


def of_memory(memory: Memory) -> list[Label]:
    """A memory that was said several times is found under the source and metadata of each."""
    conversations = {memory.origin.conversation_id, *(source.conversation_id for source in memory.sources)}
    return [
        *_of_origin(memory.origin),
        ("standing", memory.standing),
        *([("key", memory.content.key)] if memory.content.key else ()),
        *(("conversation", conversation) for conversation in conversations),
        *([("said again",)] if len(conversations) > 1 else ()),
        *(("tag", tag) for tag in memory.content.tags),
        *of_metadata(memory.content.metadata),
        *(("source", source.source) for source in memory.sources if source.source),
        *(label for source in memory.sources for label in of_metadata(source.metadata)),
    ]


class Labels:
    """Each row's labels lie side by side in one array of uses."""

    def __init__(self) -> None:
        self._numbers = Numbers[str]()
        self._uses, self._owners = array("I"), array("I")
        self._rows = Columns(first=np.uintc, count=np.uintc)

    def set(self, row: int, labels: list[Label]) -> None:
        if row >= self._rows.length:
            self._rows.add(row + 1 - self._rows.length)
        numbers = array("I", [self._numbers[repr(label)] for label in labels])
        first, count = int(self._rows["first"][row]), int(self._rows["count"][row])
        if len(numbers) <= count:
            self._uses[first : first + count] = numbers + array("I", [0] * (count - len(numbers)))
            return
        self._uses[first : first + count] = array("I", [0] * count)
        self._rows.set(row, first=len(self._uses), count=len(numbers))
        self._uses += numbers
        self._owners.extend([row] * len(numbers))

    def mask(self, label: Label, length: int) -> Mask:
        labelled = np.zeros(length, bool)
        if number := self._numbers.get(repr(label)):
            labelled[np.frombuffer(self._owners, np.uintc)[np.frombuffer(self._uses, np.uintc) == number]] = True
        return labelled

    def dump(self) -> bytes:
        return pack(list(self._numbers), self._uses.tobytes(), self._owners.tobytes(), self._rows.dump())

    def restore(self, data: memoryview) -> None:
        labels, uses, owners, rows = unpack(data, type=tuple[list[str], bytes, bytes, memoryview])
        self._numbers.restore(labels)
        self._uses, self._owners = array("I", uses), array("I", owners)
        self._rows.restore(rows)

    @property
    def nbytes(self) -> int:
        return _BYTES_A_LABEL * len(self._numbers) + 2 * self._uses.itemsize * len(self._uses) + self._rows.nbytes
