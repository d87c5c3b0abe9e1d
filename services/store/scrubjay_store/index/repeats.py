"""The old repeats that much-repeated memories count but don't list. Filters must still find a memory under each."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from scrubjay_store.domain.records import Statement
from scrubjay_store.index.labels import Label, of_repeat

BYTES_A_REPEAT = 600


class Repeats:
    def __init__(self) -> None:
        self._held: dict[str, tuple[str, list[Label]]] = {}
        self._memories: defaultdict[Label, Counter[str]] = defaultdict(Counter)

    def __len__(self) -> int:
        return len(self._held)

    def replace(self, changed: Iterable[str], repeats: Iterable[Statement]) -> None:
        """`repeats` are those of the `changed` statements that a memory counts."""
        for memory, labels in filter(None, (self._held.pop(key, None) for key in changed)):
            for label in labels:
                self._memories[label][memory] -= 1
        for repeat in repeats:
            assert repeat.counted_in is not None
            self._held[repeat.key] = repeat.counted_in, (labels := of_repeat(repeat))
            for label in labels:
                self._memories[label][repeat.counted_in] += 1

    def memories(self, label: Label) -> Iterable[str]:
        return +self._memories[label] if label in self._memories else ()
