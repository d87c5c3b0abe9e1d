"""What a row can be filtered by, beside its times: its source, conversations, tags and metadata."""

from collections.abc import Hashable, Iterator
from typing import Any

import msgspec
import numpy as np

from scrubjay_store.domain.records import Memory, Message, Origin, Statement
from scrubjay_store.index.columns import Mask, Numbers

Label = tuple[Hashable, ...]

_BYTES_A_LABEL, _BYTES_A_USE = 500, 60


def of_metadata(metadata: dict[str, Any]) -> Iterator[Label]:
    for key, value in metadata.items():
        # In JSON, 1 equals 1.0, and not true.
        yield "metadata", key, value if type(value) in (int, float) else msgspec.json.encode(value, order="sorted")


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
    def __init__(self) -> None:
        self._numbers = Numbers[Label]()
        self._rows: dict[int, set[int]] = {}
        self._of_row: dict[int, tuple[int, ...]] = {}
        self._uses = 0

    def set(self, row: int, labels: list[Label]) -> None:
        before = self._of_row.get(row, ())
        self._of_row[row] = numbers = tuple([self._numbers[label] for label in labels])
        for number in before:
            self._rows[number].discard(row)
        for number in numbers:
            self._rows.setdefault(number, set()).add(row)
        self._uses += len(numbers) - len(before)

    def mask(self, label: Label, length: int) -> Mask:
        labelled = np.zeros(length, bool)
        labelled[np.fromiter(self._rows.get(self._numbers.get(label, 0), ()), np.intp)] = True
        return labelled

    @property
    def nbytes(self) -> int:
        return _BYTES_A_LABEL * len(self._numbers) + _BYTES_A_USE * self._uses
