"""The parts of an index as bytes. They hold data alone, and are decoded against a type."""

from array import array
from collections.abc import Callable, Iterator, MutableMapping
from functools import cache
from itertools import accumulate
from typing import Any, Protocol, TypeVar

import msgspec

Value = TypeVar("Value")

unpack = msgspec.msgpack.decode
_decoder = cache(msgspec.json.Decoder)


def pack(*parts: object) -> bytes:
    """A part that was packed itself unpacks as a `memoryview`, without being copied."""
    return msgspec.msgpack.encode(parts)


class Part(Protocol):
    def dump(self) -> bytes: ...
    def restore(self, data: memoryview) -> None:
        """Into a new, empty one."""


def dump_all(parts: list[Part]) -> bytes:
    return pack(*(part.dump() for part in parts))


def restore_all(parts: list[Part], data: memoryview) -> None:
    for part, stored in zip(parts, unpack(data, type=list[memoryview]), strict=True):
        part.restore(stored)


def from_json(shape: Any) -> Callable[[bytes], Any]:
    return _decoder(shape).decode


class Packed(MutableMapping[str, Value]):
    """A dictionary whose restored values are decoded when first read, since a search reads very few of them."""

    def __init__(
        self, decode: Callable[[bytes], Value], encode: Callable[[Value], bytes] = msgspec.json.encode
    ) -> None:
        self._decode, self._encode = decode, encode
        self._values: dict[str, Value | int] = {}
        """A number stands for the value at that place in `_data`."""
        self._data, self._bounds = b"", array("Q")

    def __getitem__(self, key: str) -> Value:
        value = self._values[key]
        if isinstance(value, int):
            value = self._values[key] = self._decode(self._encoded(value))
        return value

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self._values else default

    def __setitem__(self, key: str, value: Value) -> None:
        self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __contains__(self, key: object) -> bool:
        return key in self._values

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def _encoded(self, value: Value | int) -> bytes:
        if isinstance(value, int):
            return self._data[self._bounds[value] : self._bounds[value + 1]]
        return self._encode(value)

    def dump(self) -> bytes:
        values = list(map(self._encoded, self._values.values()))
        bounds = array("Q", accumulate(map(len, values), initial=0))
        return pack(list(self._values), b"".join(values), bounds.tobytes())

    def restore(self, data: memoryview) -> None:
        keys, self._data, bounds = unpack(data, type=tuple[list[str], bytes, bytes])
        self._values, self._bounds = dict(zip(keys, range(len(keys)), strict=True)), array("Q", bounds)

    @property
    def nbytes(self) -> int:
        """Of what was restored."""
        return len(self._data)
