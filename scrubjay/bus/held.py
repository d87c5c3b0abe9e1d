"""The work that this process has taken from the broker and not yet finished."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from scrubjay.bus.payloads import Chunk, Item


class Held:
    def __init__(self) -> None:
        self._items: Counter[tuple[str, str, int]] = Counter()
        self._started: dict[object, float] = {}
        self.waiting_for = ""
        """The outage that is being waited out, in words."""

    def add(self, chunk: Chunk) -> None:
        self._items.update(_name(chunk, item) for item in chunk.items)

    def remove(self, chunk: Chunk) -> None:
        for name in (_name(chunk, item) for item in chunk.items):
            self._items[name] -= 1
            if not self._items[name]:
                del self._items[name]

    def has(self, chunk: Chunk, item: Item) -> bool:
        return _name(chunk, item) in self._items

    def messages(self) -> list[tuple[str, str]]:
        """Each one's epoch and key."""
        return [(epoch, key) for epoch, key, _ in self._items]

    @contextmanager
    def working(self) -> Iterator[None]:
        self._started[batch := object()] = time.monotonic()
        try:
            yield
        finally:
            del self._started[batch]
            if not self._started:
                self.waiting_for = ""

    def longest_seconds(self) -> float:
        """For how long the oldest batch has been under way."""
        now = time.monotonic()
        return now - min(self._started.values(), default=now)


def _name(chunk: Chunk, item: Item) -> tuple[str, str, int]:
    return chunk.epoch, item.message, item.generation
